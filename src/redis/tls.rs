//! TLS through the system's OpenSSL, which accepts the certificates that PHP and redis-cli do.

use std::fs;
use std::net::IpAddr;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Instant;

use openssl::error::ErrorStack;
use openssl::nid::Nid;
use openssl::pkey::PKey;
use openssl::ssl::{self, ErrorCode, Ssl, SslContext, SslContextBuilder, SslMethod, SslMode, SslStream};
use openssl::ssl::{SslVerifyMode, SslVersion};
use openssl::x509::verify::X509VerifyFlags;
use openssl::x509::{X509StoreContextRef, X509VerifyResult};

use super::error::{Error, Result};
use super::settings::{Tls, Url};
use super::socket::{Interest, Socket};
use crate::os;
use crate::os::descriptor::Placeholders;
use crate::os::fork_gate::{Gated, InOpenSsl};

/// OpenSSL's `X509_V_ERR_HOSTNAME_MISMATCH` and `X509_V_ERR_IP_ADDRESS_MISMATCH`.
const WRONG_HOST: i32 = 62;
const WRONG_ADDRESS: i32 = 64;

pub struct TlsStream(Gated<SslStream<Socket>>);

impl TlsStream {
    pub fn connect(socket: Socket, host: &str, url: &Url, tls: &Tls, deadline: Instant) -> Result<Self> {
        let mut stream = {
            let (_inside, _placeholders) = (InOpenSsl::enter(), Placeholders::new()?);
            let context = match url.recent_context() {
                Some(context) => context,
                None => context(tls).inspect(|context| url.keep_context(Some(context.clone())))?,
            };
            let session = session(&context, tls.peer_name.as_deref().unwrap_or(host), tls);
            Self(Gated::new(session.and_then(|session| SslStream::new(session, socket)).map_err(failed)?))
        };
        stream.complete(None, deadline, SslStream::connect)?;
        Ok(stream)
    }

    /// Repeats a step until it no longer has to wait for the socket.
    pub fn complete<T>(
        &mut self,
        stop: Option<BorrowedFd>,
        deadline: Instant,
        mut step: impl FnMut(&mut SslStream<Socket>) -> std::result::Result<T, ssl::Error>,
    ) -> Result<T> {
        let stream = self.0.get();
        loop {
            let inside = InOpenSsl::enter();
            // An error that PHP's own use of OpenSSL left on this thread would pass for ours.
            drop(ErrorStack::get());
            let interest = match step(stream) {
                Ok(done) => return Ok(done),
                Err(error) if error.code() == ErrorCode::WANT_READ => Interest::POLLIN,
                Err(error) if error.code() == ErrorCode::WANT_WRITE => Interest::POLLOUT,
                Err(error) => return Err(explain(error, stream)),
            };
            drop(inside);
            stream.get_ref().wait(interest, stop, deadline)?;
        }
    }
}

fn context(tls: &Tls) -> Result<SslContext> {
    let mut context = SslContext::builder(SslMethod::tls_client()).map_err(failed)?;
    context.set_min_proto_version(Some(SslVersion::TLS1_2)).map_err(failed)?;
    context.set_mode(SslMode::ENABLE_PARTIAL_WRITE | SslMode::ACCEPT_MOVING_WRITE_BUFFER);
    if tls.verify_peer {
        trust(&mut context, tls)?;
    }
    if let Some(certificate) = &tls.local_cert {
        context.set_certificate_chain_file(certificate).map_err(|error| bad_file("local_cert", certificate, &error))?;
        let (option, path) = tls.local_pk.as_ref().map_or(("local_cert", certificate), |path| ("local_pk", path));
        // With no passphrase at all, OpenSSL would ask the terminal for one.
        let passphrase = tls.passphrase.as_deref().unwrap_or_default().as_bytes();
        PKey::private_key_from_pem_passphrase(&fs::read(path).unwrap_or_default(), passphrase)
            .and_then(|key| context.set_private_key(&key))
            .map_err(|error| bad_file(option, path, &error))?;
    }
    Ok(context.build())
}

fn trust(context: &mut SslContextBuilder, tls: &Tls) -> Result<()> {
    context.set_verify(SslVerifyMode::PEER);
    // A certificate that is trusted need not be a root.
    context.verify_param_mut().set_flags(X509VerifyFlags::PARTIAL_CHAIN).map_err(failed)?;
    if let Some(file) = &tls.cafile {
        context.set_ca_file(file).map_err(|error| bad_file("cafile", file, &error))?;
    }
    if let Some(path) = &tls.capath {
        context.load_verify_locations(None, Some(Path::new(path))).map_err(|error| bad_file("capath", path, &error))?;
    }
    if tls.cafile.is_none() && tls.capath.is_none() {
        // Either may be unreadable, and the other still do.
        _ = tls.default_cafile.as_ref().map(|file| context.set_ca_file(file));
        _ = context.set_default_verify_paths();
    }
    Ok(())
}

fn session(context: &SslContext, name: &str, tls: &Tls) -> std::result::Result<Ssl, ErrorStack> {
    let mut session = Ssl::new(context)?;
    let (address, name) = (name.parse::<IpAddr>().ok(), name.trim_end_matches('.').to_owned());
    if address.is_none() {
        session.set_hostname(&name)?;
    }
    match address {
        _ if !tls.verify_peer || !tls.verify_peer_name => {}
        None => session.param_mut().set_host(&name)?,
        Some(address) => {
            session.param_mut().set_ip(address)?;
            session.set_verify_callback(SslVerifyMode::PEER, move |good, check| good || is_common_name(&name, check));
        }
    }
    Ok(session)
}

/// PHP also accepts an address that is the certificate's common name.
fn is_common_name(address: &str, check: &mut X509StoreContextRef) -> bool {
    let matches = check.error().as_raw() == WRONG_ADDRESS
        && check.current_cert().is_some_and(|certificate| {
            let mut names = certificate.subject_name().entries_by_nid(Nid::COMMONNAME);
            names.any(|name| name.data().as_slice() == address.as_bytes())
        });
    if matches {
        check.set_error(X509VerifyResult::OK);
    }
    matches
}

fn explain(error: ssl::Error, stream: &SslStream<Socket>) -> Error {
    let Some(reason) = error.ssl_error().map(reason) else {
        return error.into_io_error().map_or(Error::closed(), Error::from);
    };
    let verdict = stream.ssl().verify_result();
    Error::Unusable(match reason {
        "certificate verify failed" => {
            let mend = match verdict.as_raw() {
                WRONG_HOST | WRONG_ADDRESS => "ssl[peer_name] gives the name to expect",
                _ => "ssl[cafile] names the file to trust",
            };
            format!("invalid peer certificate: {}; {mend}", verdict.error_string())
        }
        _ if reason.ends_with("certificate required") => {
            "the server asks for a client certificate; give ssl[local_cert] and ssl[local_pk]".into()
        }
        "wrong version number" => "the server does not speak TLS on this port".into(),
        _ if reason.contains("alert") => format!("the server refused the TLS connection: {reason}"),
        "unexpected eof while reading" => return Error::closed(),
        _ => return Error::Unreachable(format!("TLS failed: {reason}")),
    })
}

fn bad_file(option: &str, path: &str, error: &ErrorStack) -> Error {
    let cause = fs::File::open(path).map_or_else(|error| os::describe(&error), |_| reason(error).into());
    Error::Unusable(format!("ssl[{option}] {path} can't be used: {cause}"))
}

fn failed(error: ErrorStack) -> Error {
    Error::Unusable(format!("TLS failed: {}", reason(&error)))
}

fn reason(error: &ErrorStack) -> &'static str {
    error.errors().iter().rev().find_map(|error| error.reason()).unwrap_or("no reason given")
}
