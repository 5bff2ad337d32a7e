//! Conversions to and from the types of `chrono`, `time` and `const-oid`.

use asn1_core::{GeneralizedTime, Oid, UtcTime, oid};
use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, Utc};
use const_oid::ObjectIdentifier;
use time::{OffsetDateTime, PrimitiveDateTime, UtcOffset};

fn parsed(text: &str) -> GeneralizedTime {
    text.parse().unwrap()
}

#[test]
fn the_calendar_agrees_with_chrono_and_time_at_any_offset() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let (seconds, fraction) =
            (random.i64(-62_000_000_000..253_000_000_000), random.u32(..1_000_000_000));
        let (minutes, ours) = (random.i16(-1439..1440), GeneralizedTime::from_unix(seconds));
        let ours = ours.unwrap().with_nanosecond(fraction).unwrap().to_offset(minutes).unwrap();
        let text = ours.to_string();
        let local = parsed(&text[..text.find(['Z', '+', '-']).unwrap()]);

        let zone = FixedOffset::east_opt(i32::from(minutes) * 60).unwrap();
        let theirs = DateTime::from_timestamp(seconds, fraction).unwrap().with_timezone(&zone);
        assert_eq!((theirs.try_into(), ours.try_into()), (Ok(ours), Ok(theirs.to_utc())));
        let naive = theirs.naive_local();
        assert_eq!((naive.try_into(), local.try_into()), (Ok(local), Ok(naive)));

        let zone = UtcOffset::from_whole_seconds(i32::from(minutes) * 60).unwrap();
        let theirs = OffsetDateTime::from_unix_timestamp(seconds).unwrap().to_offset(zone);
        let theirs = theirs.replace_nanosecond(fraction).unwrap();
        assert_eq!((theirs.try_into(), ours.try_into()), (Ok(ours), Ok(theirs)));
        let naive = PrimitiveDateTime::new(theirs.date(), theirs.time());
        assert_eq!((naive.try_into(), local.try_into()), (Ok(local), Ok(naive)));
    }
}

#[test]
fn a_utc_time_is_the_second_in_which_an_instant_lies() {
    let time = UtcTime::try_from(DateTime::from_timestamp_millis(-250).unwrap()).unwrap();
    assert_eq!(DateTime::<Utc>::from(time).timestamp_millis(), -1000);
    let instant = OffsetDateTime::from_unix_timestamp_nanos(-250).unwrap();
    assert_eq!(OffsetDateTime::from(UtcTime::try_from(instant).unwrap()).unix_timestamp(), -1);
}

#[test]
fn chrono_keeps_a_leap_second_and_time_takes_the_second_before() {
    let leap = parsed("20161231235960.5Z");
    let theirs: DateTime<Utc> = "2016-12-31T23:59:60.5Z".parse().unwrap();
    assert_eq!((theirs.try_into(), leap.try_into()), (Ok(leap), Ok(theirs)));
    assert_eq!(OffsetDateTime::try_from(leap).unwrap().to_hms_milli(), (23, 59, 59, 500));
}

#[test]
fn a_time_that_the_other_side_cannot_hold_is_refused() {
    let (local, utc) = (parsed("2024010100"), parsed("2024010100Z"));
    assert!(DateTime::<Utc>::try_from(local).is_err() && OffsetDateTime::try_from(local).is_err());
    assert!(NaiveDateTime::try_from(utc).is_err() && PrimitiveDateTime::try_from(utc).is_err());
    for year in [-1, 10_000, 65_536 + 2024] {
        let time = NaiveDateTime::from(NaiveDate::from_ymd_opt(year, 1, 1).unwrap());
        assert!(GeneralizedTime::try_from(time).is_err());
    }
    assert!(GeneralizedTime::try_from(PrimitiveDateTime::MIN).is_err());
}

#[test]
fn identifiers_convert_to_and_from_const_oid_if_they_fit() {
    let theirs = ObjectIdentifier::new_unwrap("1.2.840.113549");
    assert_eq!(<Oid>::try_from(theirs).unwrap(), oid!("1.2.840.113549"));
    assert_eq!(<ObjectIdentifier>::try_from(oid!("1.2.840.113549")), Ok(theirs));
    assert!(<ObjectIdentifier>::try_from(oid!("1.2.4294967296")).is_err());
    assert!(<ObjectIdentifier>::try_from(Oid::from_arcs([1; 41]).unwrap()).is_err());
}

#[test]
fn the_clock_and_the_types_of_other_crates_take_whole_seconds_and_via() {
    use asn1_core::{Asn1Codec, Asn1Decode, Asn1Encode, Der};

    #[derive(Asn1Codec)]
    struct Stamps(
        #[asn1(whole_seconds)] std::time::SystemTime,
        #[asn1(via = GeneralizedTime, whole_seconds)] DateTime<Utc>,
        #[asn1(via = UtcTime)] OffsetDateTime,
        #[asn1(via = Oid)] ObjectIdentifier,
    );

    let (time, id) = (parsed("20240229120000.5Z"), ObjectIdentifier::new_unwrap("1.2.3.4"));
    let (clock, chrono) = (time.try_into().unwrap(), time.try_into().unwrap());
    let der = b"\x30\x36\x18\x0f20240229120000Z\x18\x0f20240229120000Z\
        \x17\x0d240229120000Z\x06\x03\x2a\x03\x04";
    assert_eq!(Stamps(clock, chrono, time.try_into().unwrap(), id).encode::<Der>().unwrap(), der);
    let back = Stamps::decode::<Der>(der).unwrap();
    assert_eq!((back.1.timestamp(), back.3), (1_709_208_000, id));
}
