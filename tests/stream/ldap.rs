//! The server of `examples/ldap`, queried by OpenLDAP's `ldapsearch`.

#[path = "../../examples/ldap/directory.rs"]
mod directory;
#[path = "../../examples/ldap/protocol.rs"]
mod protocol;
#[path = "../../examples/ldap/server.rs"]
mod server;

use tokio::net::TcpListener;

/// Starts a server, runs `ldapsearch` against it, and stops it.
fn ldapsearch(base: &str, arguments: &[&str]) -> (i32, String) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("ldap://{}", listener.local_addr().unwrap());
    runtime.spawn(server::serve(listener));
    let arguments = [&["-x", "-LLL", "-H", &url, "-b", base], arguments].concat();
    let arguments: Vec<String> = arguments.into_iter().map(String::from).collect();
    let client = runtime.spawn_blocking(move || {
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        crate::peer::run("ldapsearch", &[("LDAPNOINIT", "1")], &arguments)
    });
    runtime.block_on(client).unwrap()
}

/// The exit status, and the first value in the name of each entry found.
fn names(base: &str, arguments: &[&str]) -> (i32, String) {
    let (status, ldif) = ldapsearch(base, arguments);
    let names = ldif.lines().filter_map(|line| line.strip_prefix("dn: ")?.split(['=', ',']).nth(1));
    (status, names.collect::<Vec<_>>().join(" "))
}

#[test]
#[ignore = "needs ldapsearch"]
fn ldapsearch_gets_the_attributes_that_it_asks_for() {
    let name = "dn: cn=gateway,ou=hosts,dc=example";
    assert_eq!(
        ldapsearch("dc=example", &["(cn=ROUTER)"]),
        (0, format!("{name}\nobjectClass: device\ncn: gateway\ncn: router\nl: cellar\n\n"))
    );
    assert_eq!(
        ldapsearch("dc=example", &["(cn=router)", "l"]),
        (0, format!("{name}\nl: cellar\n\n"))
    );
}

#[test]
#[ignore = "needs ldapsearch"]
fn the_filters_of_ldapsearch_nest_and_select() {
    let deep = format!("{}(cn=sensor){}", "(!(&(|".repeat(10), ")))".repeat(10));
    let long = format!("(|{}(ou=hosts))", "(cn=none)".repeat(2000));
    let cases = [
        ("(objectClass=*)", "example hosts gateway printer sensor"),
        ("(&(objectClass=device)(!(l=office)))", "gateway sensor"),
        ("(|(dc=example)(&(l=*)(!(|(cn=router)(cn=sensor)))))", "example printer"),
        ("(cn=*r)", "gateway printer sensor"),
        ("(cn=p*in*e*r)", "printer"),
        ("(&(cn>=p)(cn<=q))", "gateway printer"),
        ("(!(cn:caseExactMatch:=sensor))", ""),
        (&deep, "sensor"),
        (&long, "hosts"),
    ];
    for (filter, found) in cases {
        assert_eq!(names("dc=example", &[filter]), (0, found.into()), "{filter}");
    }
}

#[test]
#[ignore = "needs ldapsearch"]
fn ldapsearch_sees_scopes_limits_and_refusals() {
    let reader = |password| ["-s", "base", "-D", "cn=reader,dc=example", "-w", password];
    assert_eq!(names("dc=example", &reader("example")), (0, "example".into()));
    assert_eq!(names("dc=example", &reader("wrong")), (49, String::new()));
    assert_eq!(names("dc=example", &["-s", "one"]), (0, "hosts".into()));
    assert_eq!(names("ou=hosts,dc=example", &["-z", "2"]), (4, "hosts gateway".into()));
    assert_eq!(names("dc=absent", &[]), (32, String::new()));
    assert_eq!(names("dc=example", &["-MM"]), (12, String::new()));
}
