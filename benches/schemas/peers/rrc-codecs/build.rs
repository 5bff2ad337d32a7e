fn main() {
    generators::asn1_codecs("lte-rrc-r8", generators::Codec::Uper);
}
