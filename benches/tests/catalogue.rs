//! The measuring program, on frames too small for its times to mean anything.

use clap::Parser;
use texel13::seam::{Band, Dda, Plain};
use texel13::{Backend, View};
use texel13_benches::catalogue::{Art, WORKLOADS};
use texel13_benches::{Heat, Options, contenders, measure};
use texel13_timing::{Role, Run, Selection, Size};

/// A backend from outside the workspace.
#[derive(Clone)]
struct Guest {
    faulty: bool,
}

impl Backend for Guest {
    fn name(&self) -> &str {
        "guest"
    }

    fn stretch(&self, mut band: Band, source: View, columns: Dda, rows: Dda) {
        Plain.stretch(band.reborrow(), source, columns, rows);
        band.row(3)[5] ^= u8::from(self.faulty);
    }
}

fn run(arguments: &str, guests: &[&dyn Backend]) -> anyhow::Result<Run> {
    let words = ["measure", "--quick", "--rounds=1"].into_iter().chain(arguments.split(' '));
    measure(&Options::parse_from(words), guests)
}

#[test]
fn every_workload_has_a_name_of_its_own_and_the_right_bytes() {
    let selection = Selection { backends: vec!["auto".into()], ..Selection::default() };
    let contenders = contenders(&selection, &[]).unwrap();
    for workload in WORKLOADS.iter() {
        assert_eq!(WORKLOADS.iter().filter(|it| it.name == workload.name).count(), 1);
        let input = workload.input(Size(37, 21), &Art::noise()).unwrap();
        let mut heat = Heat::new(workload, input).unwrap();
        heat.enter_all(&contenders).unwrap();
    }
}

#[test]
fn a_guest_is_timed_beside_scalar_and_the_floors() {
    let run = run("-w stretch -b guest -s 40x30", &[&Guest { faulty: false }]).unwrap();
    let entries: Vec<_> = run.cases[0].entries.iter().map(|it| (&*it.label, it.role)).collect();
    let expected = [
        ("scalar", Role::Backend),
        ("guest", Role::Backend),
        ("guest", Role::Twin),
        ("memcpy", Role::Floor),
        ("memset", Role::Floor),
    ];
    assert_eq!(entries, expected);
}

#[test]
fn one_wrong_pixel_fails_the_run() {
    let error = run("-w stretch -s 40x30", &[&Guest { faulty: true }]).unwrap_err();
    let message = format!("{error:#}");
    assert!(message.contains("guest fails stretch/40x30: wrong bytes: pixel (5, 3)"), "{message}");
}

#[test]
fn a_missing_python_is_listed_and_the_run_goes_on() {
    let run = run("-w tunnel -b packed -s 40x30 --peers no-such-python", &[]).unwrap();
    assert!(run.peers.iter().any(|peer| peer.name.starts_with("Python") && peer.version.is_none()));
    assert!(run.cases[0].backend("packed").is_some());
}

#[test]
fn a_texture_that_cannot_be_read_is_named() {
    let error = run("-w tunnel --texture no-such-picture.pcx", &[]).unwrap_err();
    assert!(format!("{error:#}").contains("no-such-picture.pcx"));
}
