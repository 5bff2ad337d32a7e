use asn1_core::{Asn1Decode, Asn1Encode};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(each(implicit = 0))]
struct Tree(Vec<Tree>);

fn main() {}
