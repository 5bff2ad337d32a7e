fn main() -> Result<(), asn1_schema::Error> {
    let folder = concat!(env!("ASN1_CORPUS", "ASN1_CORPUS must name the corpus"), "/schemas/ngap");
    asn1_schema::Import::new().schema(folder).build("schema.rs")
}
