fn main() -> Result<(), asn1_schema::Error> {
    asn1_schema::Import::new().schema("schemas").build("greenhouse.rs")
}
