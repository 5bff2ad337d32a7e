//! The time types as fields, and their conversions.

use asn1_core::dynamic::Export;
use asn1_core::*;
use asn1_core_suite::{Rule, unhex, with_rule};
use asn1_schema::Import;

/// The bytes are asn1tools'.
#[test]
fn a_date_and_a_time_of_day_have_the_bytes_of_the_standard() {
    let date = Date::decode::<Jer>(br#""2024-02-29""#).unwrap();
    assert_eq!(date.encode::<Der>().unwrap(), unhex("1f1f083230323430323239"));
    assert_eq!(date.encode::<Uper>().unwrap(), unhex("40c780"));
    assert_eq!(Date::decode::<Oer>(&unhex("0207e8021d")), Ok(date));
    assert_eq!(Date::decode::<Oer>(&unhex("0207e7021d")).unwrap_err().kind(), ErrorKind::Malformed);
    let time = TimeOfDay::decode::<Jer>(br#""23:59:01""#).unwrap();
    assert_eq!(time.encode::<Uper>().unwrap(), unhex("bf6080"));
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Booking {
    start: DateTime,
    #[asn1(default = Duration::ZERO)]
    length: Duration,
    #[asn1(settings = "Basic=Date Date=YM Year=Basic|Proleptic")]
    month: Time,
    days: Vec<Date>,
    #[asn1(string = oid_iri)]
    issuer: String,
    #[asn1(via = TimeOfDay)]
    alarm: jiff::civil::Time,
}

#[test]
fn a_derived_type_agrees_with_its_exported_module_in_every_rule() {
    let mut booking = Booking {
        start: "2024-02-29T12:00:00".parse().unwrap(),
        length: "PT0S".parse().unwrap(),
        month: "2024-02".parse().unwrap(),
        days: vec![Date::new(1999, 1, 2).unwrap()],
        issuer: "/ISO/1".into(),
        alarm: jiff::civil::time(6, 30, 0, 0),
    };
    let xml = "<Booking><start>2024-02-29T12:00:00</start><month>2024-02</month>\
        <days><DATE>1999-01-02</DATE></days><issuer>/ISO/1</issuer><alarm>06:30:00</alarm></Booking>";
    assert_eq!(booking.encode::<Xer>().unwrap(), xml.as_bytes());
    let exported = Export::new("M").with::<Booking>().to_schema().unwrap();
    let (imported, warnings) =
        Import::new().text("m.asn", exported.to_asn1()).load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    for ty in [&exported, &imported].map(|schema| schema.get("Booking").unwrap()) {
        let value = ty.decode::<Xer>(xml.as_bytes()).unwrap();
        for rule in Rule::ALL {
            let bytes = rule.encode_value(ty, &value).unwrap();
            assert_eq!(rule.encode(&booking).as_ref(), Ok(&bytes), "{rule:?}");
            assert_eq!(
                with_rule!(*rule, R => Booking::decode::<Compact<R>>(&bytes)).as_ref(),
                Ok(&booking)
            );
        }
    }
    booking.month = "2024".parse().unwrap();
    assert_eq!(booking.encode::<Uper>().unwrap_err().path(), "Booking.month");
    (booking.month, booking.issuer) = ("0001-01".parse().unwrap(), "ISO".into());
    assert_eq!(booking.encode::<Der>().unwrap_err().path(), "Booking.issuer");
}

#[test]
fn the_date_crates_agree_on_every_day_and_convert_both_ways() {
    for (year, month, day) in [1900, 2000, 2023, 2024]
        .into_iter()
        .flat_map(|year| (0..14 * 33).map(move |n: u16| (year, (n / 33) as u8, (n % 33) as u8)))
    {
        let theirs = chrono::NaiveDate::from_ymd_opt(year.into(), month.into(), day.into());
        assert_eq!(Date::new(year, month, day).ok().map(Into::into), theirs);
    }
    for year in 1..=2400 {
        let has_53 = chrono::NaiveDate::from_isoywd_opt(year, 53, chrono::Weekday::Mon).is_some();
        assert_eq!(format!("{year:04}-W53").parse::<Time>().is_ok(), has_53, "{year}");
    }
    let ours: DateTime = "2024-02-29T23:59:01".parse().unwrap();
    let by_jiff = jiff::civil::datetime(2024, 2, 29, 23, 59, 1, 0);
    let by_chrono: chrono::NaiveDateTime = "2024-02-29T23:59:01".parse().unwrap();
    let by_time = time::Date::from_calendar_date(2024, time::Month::February, 29).unwrap();
    let by_time = by_time.with_hms(23, 59, 1).unwrap();
    assert_eq!(
        (ours.try_into(), ours.try_into(), ours.try_into()),
        (Ok(by_jiff), Ok(by_chrono), Ok(by_time))
    );
    assert_eq!([by_jiff.try_into(), by_chrono.try_into(), by_time.try_into()], [Ok(ours); 3]);

    let leap = TimeOfDay::new(23, 59, 60).unwrap();
    assert_eq!(chrono::NaiveTime::try_from(leap).map(TimeOfDay::from), Ok(leap));
    assert!(jiff::civil::Time::try_from(leap).is_err());
    assert!(time::Time::try_from(TimeOfDay::new(24, 0, 0).unwrap()).is_err());
    assert!(Date::try_from(jiff::civil::date(1581, 1, 1)).is_err());
}

#[test]
fn a_duration_converts_only_if_it_has_a_fixed_length() {
    let to_std = |text: &str| std::time::Duration::try_from(text.parse::<Duration>().unwrap());
    assert_eq!(to_std("P1.5W"), Ok(std::time::Duration::from_secs(907_200)));
    assert!(to_std("P1M").is_err() && to_std("P0.5Y").is_err());
    let ours = Duration::try_from(std::time::Duration::from_millis(90_050)).unwrap();
    assert_eq!(serde_json::to_string(&ours).unwrap(), "\"PT90.05S\"");
    assert_eq!(serde_json::from_str::<Duration>("\"PT90.05S\"").unwrap(), ours);
}
