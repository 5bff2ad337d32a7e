fn main() {
    generators::asn1_codecs("ngap", generators::Codec::Aper);
}
