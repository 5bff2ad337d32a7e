fn main() {
    generators::rasn("lte-rrc-r8");
}
