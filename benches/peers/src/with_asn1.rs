//! The asn1 crate, whose encoder always returns a new buffer.

use asn1::{
    Asn1Read, Asn1Readable, Asn1Writable, Asn1Write, Implicit, ParseResult, SequenceOf,
    SequenceOfWriter, SetWriter, WriteResult,
};
use harness::{Codec, Messages, Worker};

macro_rules! shapes {
    ($($field:ident $variant:ident $tag:tt),*) => {
        #[derive(Asn1Read, Asn1Write)]
        struct Sequence { $($field: i32),* }

        #[derive(Asn1Read, Asn1Write)]
        enum Choice { $(#[implicit($tag)] $variant(i32)),* }

        fn read_set(bytes: &[u8]) -> ParseResult<Sequence> {
            asn1::parse_single::<asn1::Set>(bytes)?.parse(|parser| {
                Ok(Sequence { $($field: parser.read_element::<Implicit<i32, $tag>>()?.into_inner()),* })
            })
        }

        fn write_set(value: &Sequence) -> WriteResult<Vec<u8>> {
            asn1::write_single(&SetWriter::new(&|writer| {
                $(writer.write_element(&Implicit::<i32, $tag>::new(value.$field))?;)*
                Ok(())
            }))
        }
    };
}

shapes!(a A 0, b B 1, c C 2, d D 3, e E 4, f F 5, g G 6, h H 7, i I 8, j J 9);

fn read_list(bytes: &[u8]) -> ParseResult<Vec<i32>> {
    let elements = asn1::parse_single::<SequenceOf<i32>>(bytes)?;
    let mut list = Vec::with_capacity(elements.len());
    list.extend(elements);
    Ok(list)
}

fn list(messages: Messages) -> Codec {
    Codec::allocating(messages, read_list, |list| {
        asn1::write_single(&SequenceOfWriter::new(&list[..]))
    })
}

pub fn calls<T>(messages: Messages) -> Codec
where
    T: Asn1Readable<'static> + Asn1Writable<Error = asn1::WriteError> + 'static,
{
    Codec::allocating(messages, asn1::parse_single::<T>, asn1::write_single)
}

pub fn add(worker: &mut Worker) {
    worker.side("der/sequence", "asn1", calls::<Sequence>);
    worker.side("der/set", "asn1", |messages| Codec::allocating(messages, read_set, write_set));
    worker.side("der/choice", "asn1", calls::<Choice>);
    worker.side("der/short-list", "asn1", list);
    worker.side("der/long-list", "asn1", list);
}
