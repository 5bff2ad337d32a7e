use alloc::{format, string::String, string::ToString};

use super::*;
use crate::types::seeded;

fn time(text: &str) -> GeneralizedTime {
    text.parse().unwrap()
}

fn der(time: GeneralizedTime) -> Result<String, ValueError> {
    let mut out = [0; 32];
    let len = time.write(true, &mut out)?;
    Ok(String::from_utf8_lossy(&out[..len]).into())
}

#[test]
fn other_spellings_are_read_but_are_not_canonical() {
    for (text, written) in [
        ("1985110621Z", "19851106210000Z"),
        ("198511062106Z", "19851106210600Z"),
        ("1985110621.14159Z", "19851106210829.724Z"),
        ("198511062106,456Z", "19851106210627.36Z"),
        ("19851106210627,3Z", "19851106210627.3Z"),
        ("19920622123421.0Z", "19920622123421Z"),
        ("19920722132100.30000000000000Z", "19920722132100.3Z"),
        ("19851106210627.3", "19851106210627.3"),
        ("19851106210627+05", "19851106210627+0500"),
        ("19851106210627+0000", "19851106210627Z"),
        ("19851106210627.000000001-2359", "19851106210627.000000001-2359"),
    ] {
        assert_eq!(time(text).to_string(), written);
        assert!(matches!(
            GeneralizedTime::parse(text.as_bytes(), true),
            Err(TimeFault::NotCanonical(_))
        ));
    }
    for (text, written) in
        [("3104050607Z", "310405060700Z"), ("310405060708-0330", "310405060708-0330")]
    {
        assert_eq!(text.parse::<UtcTime>().unwrap().to_string(), written);
        assert!(matches!(UtcTime::parse(text.as_bytes(), true), Err(TimeFault::NotCanonical(_))));
    }
}

#[test]
fn canonical_text_is_written_again_unchanged() {
    for text in ["19920521000000Z", "19920722132100.3Z", "20161231235960Z", "00000229000000Z"] {
        assert_eq!(der(GeneralizedTime::parse(text.as_bytes(), true).unwrap()).unwrap(), text);
    }
}

#[test]
fn what_is_no_time_is_invalid() {
    let generalized = "19920520240000Z 19000229000000Z 20230431000000Z 20231301000000Z 20230100000000Z \
        20230101006000Z 20230101120060Z 20161231235961Z 20230101Z 20230101000Z 20230101000000.Z \
        20230101000000z 20230101000000ZZ 20230101000000+2400 \
        20230101000000+0060 20230101000000+010";
    for text in generalized.split(' ').chain([""]) {
        assert!(
            matches!(GeneralizedTime::parse(text.as_bytes(), false), Err(TimeFault::Invalid(_))),
            "{text}"
        );
    }
    for text in "920520240000Z 161231235960Z 31040506Z 310405060708 310405060708.5Z 3104050607+01"
        .split(' ')
    {
        assert!(
            matches!(UtcTime::parse(text.as_bytes(), false), Err(TimeFault::Invalid(_))),
            "{text}"
        );
    }
}

#[test]
fn canonical_rules_convert_an_offset_and_refuse_what_has_no_z_form() {
    assert_eq!(der(time("20170101052960.5+0530")).unwrap(), "20161231235960.5Z");
    assert_eq!(der(time("20240228230000-0100")).unwrap(), "20240229000000Z");
    for text in ["20240228230000", "99991231230000-0100", "00000101000000+0001"] {
        assert!(der(time(text)).is_err());
    }
    let late: UtcTime = "491231230000-0100".parse().unwrap();
    assert!(late.write(true, &mut [0; 32]).is_err());
}

#[test]
fn times_compare_as_instants_and_local_times_stand_apart() {
    assert_eq!(time("2024010100Z"), time("2023123119-05"));
    assert!(time("2024010100+01") < time("202312312330Z"));
    assert!(time("20161231235959.9Z") < time("20161231235960Z"));
    assert!(time("20161231235960Z") < time("20170101000000Z"));
    assert!(time("9999010100Z") < time("2024010100"));
    assert_eq!(GeneralizedTime::local(2024, 1, 1, 0, 0, 0), Ok(time("2024010100")));
}

#[test]
fn unix_time_matches_known_dates() {
    for (text, seconds) in [
        ("00000101000000Z", -62_167_219_200),
        ("19500101000000Z", -631_152_000),
        ("20000229000000Z", 951_782_400),
        ("20380119031407Z", 2_147_483_647),
        ("99991231235959Z", 253_402_300_799),
    ] {
        assert_eq!(time(text).to_unix(), Ok(seconds));
        assert_eq!(GeneralizedTime::from_unix(seconds).unwrap().to_string(), text);
    }
    for seconds in [i64::MIN, -62_167_219_201, 253_402_300_800, i64::MAX] {
        assert!(GeneralizedTime::from_unix(seconds).is_err());
    }
    assert_eq!("500101000000Z".parse::<UtcTime>().unwrap().to_unix(), -631_152_000);
    assert!(UtcTime::from_unix(-631_152_001).is_err());
}

#[test]
fn each_day_of_400_years_follows_the_one_before() {
    let mut expected = time("1800010100Z").to_unix().unwrap();
    for year in 1800..2200 {
        for (month, day) in (1..=12).flat_map(|month| (1..=31).map(move |day| (month, day))) {
            let Ok(date) = GeneralizedTime::new(year, month, day, 0, 0, 0) else {
                continue;
            };
            let back = GeneralizedTime::from_unix(expected).unwrap();
            assert_eq!(
                (date.to_unix(), back.year(), back.month(), back.day()),
                (Ok(expected), year, month, day)
            );
            expected += 86_400;
        }
    }
}

#[test]
fn the_fast_paths_agree_with_the_plain_ones() {
    let mut next = seeded(4);
    for _ in 0..30_000 {
        let [year, month, day, hour, minute, second] =
            [10_000, 14, 33, 25, 61, 60].map(|end| next() % end);
        let mut bytes =
            format!("{year:04}{month:02}{day:02}{hour:02}{minute:02}{second:02}Z").into_bytes();
        if let Some(octet) = bytes.get_mut(next() as usize % 40) {
            *octet = next() as u8;
        }
        for (kind, bytes) in [(Kind::Generalized, &bytes[..]), (Kind::Utc, &bytes[2..])] {
            let plain =
                text::parse_plain(bytes, kind, true).ok().filter(|moment| moment.second < 60);
            assert_eq!(text::parse_usual(bytes, kind), plain);
            if let Some(moment) = plain {
                let mut out = [0; 32];
                let len = text::write(&moment, kind, true, &mut out).unwrap();
                assert_eq!(&out[..len], bytes);
            }
        }
    }
}
