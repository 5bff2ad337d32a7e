fn main() -> Result<(), asn1_schema::Error> {
    asn1_schema::Import::new().schema("depot.asn").build("depot.rs")
}
