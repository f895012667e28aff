//! Choosing a backend and a SIMD level. Emulators run this on CPUs that lack each level in turn.
#![forbid(unsafe_code)]

use texel13::{BACKENDS, Backend, Kernel, Rayon, Scalar, Simd, backend, backend_with};
use texel13_conformance::{Operation, Suite};

const LEVELS: [Simd; 4] = [Simd::None, Simd::Avx2, Simd::Avx512, Simd::Neon];

/// What `shuffle` and `gather` must use when they are allowed `level`.
fn expected(level: Simd) -> [Simd; 2] {
    match level {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if !is_x86_feature_detected!("avx512vbmi") => [Simd::Avx2, Simd::Avx512],
        Simd::Neon => [Simd::Neon, Simd::None],
        _ => [level; 2],
    }
}

#[test]
fn the_best_level_is_what_the_cpu_has() {
    #[cfg(target_arch = "x86_64")]
    let best = match (is_x86_feature_detected!("avx512bw"), is_x86_feature_detected!("avx2")) {
        (true, _) => Simd::Avx512,
        (_, true) => Simd::Avx2,
        _ => Simd::None,
    };
    #[cfg(not(target_arch = "x86_64"))]
    let best = if cfg!(target_arch = "aarch64") { Simd::Neon } else { Simd::None };
    assert_eq!(Simd::best(), best);
}

#[test]
fn each_backend_uses_the_highest_level_that_it_can_run() {
    for level in Simd::available() {
        let ([shuffle, gather], uses) =
            (expected(level), |name| backend_with(name, level).unwrap().simd());
        assert_eq!(["shuffle", "auto", "rayon"].map(uses), [shuffle; 3], "at {level}");
        assert_eq!(uses("gather"), gather, "at {level}");
        assert_eq!(["scalar", "packed", "fixed16"].map(uses), [Simd::None; 3], "at {level}");
    }
}

#[test]
fn what_a_program_gets_by_default_runs_on_this_cpu() {
    let suite =
        Suite::of_all(BACKENDS.iter().map(|listing| backend(listing.name).unwrap())).with_cases(4);
    Operation::ALL.into_iter().try_for_each(|operation| suite.run(operation)).unwrap();
}

#[test]
fn a_backend_without_its_instructions_says_whose_code_runs() {
    for level in Simd::available() {
        for (name, uses) in ["shuffle", "gather"].into_iter().zip(expected(level)) {
            let backend = backend_with(name, level).unwrap();
            assert_eq!(backend.name(), name);
            assert_eq!(
                backend.author(Kernel::Remap) == name,
                uses != Simd::None,
                "{name} at {level}"
            );
        }
    }
}

#[test]
fn auto_takes_shuffle_or_else_packed_and_never_gathers() {
    for level in Simd::available() {
        let auto = backend_with("auto", level).unwrap();
        assert_eq!(
            auto.author(Kernel::Remap),
            if level == Simd::None { "packed" } else { "shuffle" }
        );
        assert!(Kernel::ALL.iter().all(|&kernel| auto.author(kernel) != "gather"));
    }
}

#[test]
fn an_unknown_backend_is_refused_with_the_choices() {
    let message = backend("blitter").unwrap_err().to_string();
    assert!(message.contains("`blitter`"), "{message}");
    assert!(BACKENDS.iter().all(|listing| message.contains(listing.name)), "{message}");
}

#[test]
fn a_level_that_the_cpu_lacks_is_refused_with_those_that_it_has() {
    let choices = Simd::available().map(Simd::name).collect::<Vec<_>>().join(", ");
    let missing = LEVELS.into_iter().filter(|&level| Simd::available().all(|has| has != level));
    for level in missing {
        for listing in BACKENDS {
            let message = listing.build(level).unwrap_err().to_string();
            assert!(
                message.contains(&format!("`{level}`")) && message.ends_with(&choices),
                "{message}"
            );
        }
        assert!(
            texel13::Shuffle::with_simd(level).is_err()
                && texel13::Gather::with_simd(level).is_err()
        );
    }
    assert!("mmx".parse::<Simd>().unwrap_err().to_string().ends_with(&choices));
    assert_eq!(LEVELS.map(|level| level.name().parse()), LEVELS.map(Ok));
}

#[test]
fn an_absurd_number_of_threads_is_refused() {
    for threads in [0, Rayon::MAX_THREADS + 1] {
        assert!(
            Rayon::new(&Scalar).with_threads(threads).unwrap_err().to_string().contains("threads")
        );
    }
}

#[test]
fn backends_know_their_names_and_whose_code_they_run() {
    for listing in BACKENDS {
        assert_eq!(backend(listing.name).unwrap().name(), listing.name);
    }
    let authors = |name| {
        let backend = backend(name).unwrap();
        Kernel::ALL.map(|kernel| backend.author(kernel).to_owned()).join(" ")
    };
    assert_eq!(authors("scalar"), ["scalar"; 6].join(" "));
    assert_eq!(authors("packed"), "plain packed plain plain packed plain");
    assert_eq!(authors("fixed16"), "plain fixed16 fixed16 fixed16 fixed16 plain");
}
