use crate::exercise::KINDS;
use crate::samples;

#[test]
fn damage_to_any_kind_of_value_gives_an_error_or_a_value_and_no_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    for ((kind, exercise), sample) in KINDS.into_iter().zip(samples::all().unwrap()) {
        assert_eq!(exercise(&sample).unwrap(), sample, "{kind}");
        let mut accepted = 0;
        for _ in 0..1000 {
            let (mut bytes, at) = (sample.clone(), rng.usize(..sample.len()));
            match rng.u8(..8) {
                0 => _ = bytes.remove(at),
                1 => bytes.insert(at, sample[rng.usize(..sample.len())]),
                2..5 => bytes[at] = rng.u8(..),
                _ => bytes[at] ^= 1 << rng.u8(..8),
            }
            accepted += usize::from(exercise(&bytes).is_ok());
        }
        assert!((50..950).contains(&accepted), "{kind}: {accepted}");
    }
}
