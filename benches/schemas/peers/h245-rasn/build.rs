fn main() {
    generators::rasn("h245");
}
