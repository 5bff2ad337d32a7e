//! The types of `CasesAuto` that have many members of one kind.

use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema};

macro_rules! additions {
    ($name:ident: $($field:ident)*) => {
        #[derive(Debug, Default, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        #[asn1(automatic_tags, extensible)]
        pub struct $name {
            pub a: bool,
            $(#[asn1(extension)] pub $field: Option<bool>,)*
        }
    };
}

macro_rules! optionals {
    ($(#[$marker:meta])? $name:ident: $($field:ident)*) => {
        #[derive(Debug, Default, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        #[asn1(automatic_tags)]
        $(#[$marker])?
        pub struct $name {
            $(pub $field: Option<bool>,)*
        }
    };
}

macro_rules! added_variants {
    ($($variant:ident)*) => {
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        #[asn1(automatic_tags, extensible)]
        pub enum Alts65 {
            A(bool),
            $(#[asn1(extension)] $variant(bool),)*
        }

        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        #[asn1(extensible)]
        pub enum Items65 {
            A,
            $(#[asn1(extension)] $variant,)*
        }
    };
}

macro_rules! items {
    ($($item:ident)*) => {
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
        pub enum Items256 {
            $($item,)*
        }
    };
}

optionals! { Opts8: x1 x2 x3 x4 x5 x6 x7 x8 }
optionals! { #[asn1(extensible)] Opts8Ext: x1 x2 x3 x4 x5 x6 x7 x8 }
additions! { Adds8: x1 x2 x3 x4 x5 x6 x7 x8 }
additions! {
    Adds64:
    x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24 x25 x26
    x27 x28 x29 x30 x31 x32 x33 x34 x35 x36 x37 x38 x39 x40 x41 x42 x43 x44 x45 x46 x47 x48 x49 x50
    x51 x52 x53 x54 x55 x56 x57 x58 x59 x60 x61 x62 x63 x64
}
additions! {
    Adds65:
    x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24 x25 x26
    x27 x28 x29 x30 x31 x32 x33 x34 x35 x36 x37 x38 x39 x40 x41 x42 x43 x44 x45 x46 x47 x48 x49 x50
    x51 x52 x53 x54 x55 x56 x57 x58 x59 x60 x61 x62 x63 x64 x65
}
added_variants! {
    X1 X2 X3 X4 X5 X6 X7 X8 X9 X10 X11 X12 X13 X14 X15 X16 X17 X18 X19 X20 X21 X22 X23 X24 X25 X26
    X27 X28 X29 X30 X31 X32 X33 X34 X35 X36 X37 X38 X39 X40 X41 X42 X43 X44 X45 X46 X47 X48 X49 X50
    X51 X52 X53 X54 X55 X56 X57 X58 X59 X60 X61 X62 X63 X64 X65
}
items! {
    X1 X2 X3 X4 X5 X6 X7 X8 X9 X10 X11 X12 X13 X14 X15 X16 X17 X18 X19 X20 X21 X22 X23 X24 X25 X26
    X27 X28 X29 X30 X31 X32 X33 X34 X35 X36 X37 X38 X39 X40 X41 X42 X43 X44 X45 X46 X47 X48 X49 X50
    X51 X52 X53 X54 X55 X56 X57 X58 X59 X60 X61 X62 X63 X64 X65 X66 X67 X68 X69 X70 X71 X72 X73 X74
    X75 X76 X77 X78 X79 X80 X81 X82 X83 X84 X85 X86 X87 X88 X89 X90 X91 X92 X93 X94 X95 X96 X97 X98
    X99 X100 X101 X102 X103 X104 X105 X106 X107 X108 X109 X110 X111 X112 X113 X114 X115 X116 X117
    X118 X119 X120 X121 X122 X123 X124 X125 X126 X127 X128 X129 X130 X131 X132 X133 X134 X135 X136
    X137 X138 X139 X140 X141 X142 X143 X144 X145 X146 X147 X148 X149 X150 X151 X152 X153 X154 X155
    X156 X157 X158 X159 X160 X161 X162 X163 X164 X165 X166 X167 X168 X169 X170 X171 X172 X173 X174
    X175 X176 X177 X178 X179 X180 X181 X182 X183 X184 X185 X186 X187 X188 X189 X190 X191 X192 X193
    X194 X195 X196 X197 X198 X199 X200 X201 X202 X203 X204 X205 X206 X207 X208 X209 X210 X211 X212
    X213 X214 X215 X216 X217 X218 X219 X220 X221 X222 X223 X224 X225 X226 X227 X228 X229 X230 X231
    X232 X233 X234 X235 X236 X237 X238 X239 X240 X241 X242 X243 X244 X245 X246 X247 X248 X249 X250
    X251 X252 X253 X254 X255 X256
}
