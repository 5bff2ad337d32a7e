//! A small LDAP server on tokio: bind, search and unbind.
//!
//! ```sh
//! cargo run --example ldap -- 127.0.0.1:3890
//! ldapsearch -x -H ldap://127.0.0.1:3890 -b dc=example '(&(objectClass=device)(!(l=office)))'
//! ```

mod directory;
mod protocol;
mod server;

#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let address = std::env::args().nth(1).unwrap_or("127.0.0.1:3890".into());
    let listener = tokio::net::TcpListener::bind(address).await?;
    println!("listening on ldap://{}", listener.local_addr()?);
    server::serve(listener).await
}
