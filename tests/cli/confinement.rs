//! What a console file may learn of files outside its folder.

use crate::{Desk, scaled_crate};

const SECRET: &str = "swordfish";

/// Runs lines as a console file in `work`, beside `private`.
fn run(lines: &str, more: &[&str]) -> (Desk, crate::Ran) {
    let desk = Desk::new();
    for name in ["secret.txt", "secret.bsl"] {
        desk.write(&format!("private/{name}"), format!("{SECRET} is the password"));
    }
    desk.write("private/broken.obj", format!("v {SECRET} 0 0"));
    desk.write(
        "private/broken.xml",
        format!("<Oni><Physics><Object><Scale>{SECRET}</Scale></Object></Physics></Oni>"),
    );
    desk.write("private/mesh/unreleased.obj", scaled_crate(1));
    desk.write("private/mesh/bench.obj", scaled_crate(1));
    desk.write("work/P.xml", "<Oni><Physics><Object><Geometry>../private/mesh/unreleased.obj</Geometry></Object></Physics></Oni>");
    desk.write("work/own.obj", scaled_crate(1)).write("work/a.oniconsole", lines);
    let ran = desk.onisim_in("work", &[&["run", "a.oniconsole"], more].concat());
    (desk, ran)
}

#[test]
fn it_cannot_have_one_shown() {
    for line in [
        "sim_scripts \"../private/secret.txt\"",
        "sim_scripts \"../private\"",
        "sim_with \"../private/secret.bsl\"\nsim_check",
        "sim_with \"../private/broken.xml\"",
        "sim_spawn \"../private/broken.obj\"",
    ] {
        let (_, ran) = run(line, &[]);
        let said = ran.out + &ran.err;
        assert!(
            ran.code != 0 && !said.contains(SECRET) && said.contains("not shown"),
            "{line}: {said}"
        );
    }
    run("sleep 1", &["--scripts", "../private/secret.txt"]).1.expect(1, &[SECRET]);
}

#[test]
fn it_cannot_have_one_copied_or_pictured() {
    let readers = [
        "sim_spawn \"../private/mesh/unreleased.obj\"",
        "sim_with \"../private/mesh\"",
        "sim_with \"P.xml\"",
    ];
    for reader in readers {
        run(&format!("{reader}\nsleep 1"), &[]).1.expect(0, &[]);
        for (writer, output) in
            [("sim_export o", "work/o"), ("sim_screenshot \"o.png\"", "work/o.png")]
        {
            let (desk, ran) = run(&format!("{reader}\n{writer}"), &[]);
            ran.expect(1, &["may not write what it has read outside"]);
            assert!(!desk.path(output).exists());
        }
    }
}

#[test]
fn its_own_files_and_those_that_the_user_names_are_open_to_it() {
    run("sim_spawn own.obj\nsim_export o", &[]).1.expect(0, &["M3GMown.oni"]);
    run("sim_export o", &["--with", "../private/mesh"]).1.expect(0, &["M3GMbench.oni"]);
    let spawn = "sim_spawn \"../private/mesh/unreleased.obj\"";
    run("sim_export o", &["-c", spawn]).1.expect(0, &["M3GMunreleased.oni"]);
}
