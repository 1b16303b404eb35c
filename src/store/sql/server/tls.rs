//! The URL's TLS options, for each client crate. Both use the system's OpenSSL.

use std::fs;
use std::path::Path;
use std::pin::Pin;

use mysql_async::{ClientIdentity, SslOpts};
use openssl::error::ErrorStack;
use openssl::pkcs12::Pkcs12;
use openssl::pkey::{PKey, Private};
use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode, SslVersion};
use openssl::stack::Stack;
use openssl::x509::X509;
use openssl::x509::store::X509StoreBuilder;
use postgres_openssl::{TlsConnector, TlsStream};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_postgres::tls::TlsConnect;

use super::settings::{DatabaseUrl, Tls, TlsMode};
use super::wire::Fault;
use crate::os;

type Checked<T> = Result<T, String>;
type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Reads the certificates only once PostgreSQL has said that it speaks TLS, since that takes long.
pub struct PostgresTls {
    pub url: DatabaseUrl,
    pub host: String,
}

/// A client's certificate with its chain, and its key.
struct Identity(Vec<X509>, PKey<Private>);

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> TlsConnect<S> for PostgresTls {
    type Stream = TlsStream<S>;
    type Error = AnyError;
    type Future = Pin<Box<dyn Future<Output = Result<TlsStream<S>, AnyError>>>>;

    fn connect(self, stream: S) -> Self::Future {
        Box::pin(async move {
            let tls = &self.url.settings().tls;
            let connector = match self.url.recent_connector() {
                Some(connector) => connector,
                None => tls.connector().inspect(|connector| self.url.keep_connector(connector))?,
            };
            let session = connector.configure()?.verify_hostname(tls.mode == TlsMode::VerifyHost);
            TlsConnector::new(session, self.host.trim_end_matches('.')).connect(stream).await
        })
    }
}

impl Tls {
    pub fn for_mysql(&self) -> Checked<SslOpts> {
        let as_der = |certificate: &X509| certificate.to_der().map(Into::into).map_err(failed);
        let authorities = self.authorities()?;
        let archive = self.identity()?.map(Identity::archive).transpose().map_err(failed)?;
        Ok(SslOpts::default()
            .with_root_certs(authorities.iter().map(as_der).collect::<Checked<_>>()?)
            .with_disable_built_in_roots(!authorities.is_empty())
            .with_client_identity(archive.map(|archive| ClientIdentity::new(archive.into())))
            .with_danger_accept_invalid_certs(self.mode < TlsMode::VerifyAuthority)
            .with_danger_skip_domain_validation(self.mode < TlsMode::VerifyHost))
    }

    fn connector(&self) -> Checked<SslConnector> {
        let (authorities, identity) = (self.authorities()?, self.identity()?);
        let build = || {
            let mut builder = SslConnector::builder(SslMethod::tls_client())?;
            builder.set_min_proto_version(Some(SslVersion::TLS1_2))?;
            if self.mode < TlsMode::VerifyAuthority {
                builder.set_verify(SslVerifyMode::NONE);
            }
            if !authorities.is_empty() {
                let mut trusted = X509StoreBuilder::new()?;
                authorities.into_iter().try_for_each(|authority| trusted.add_cert(authority))?;
                builder.set_cert_store(trusted.build());
            }
            if let Some(Identity(chain, key)) = identity {
                builder.set_certificate(&chain[0])?;
                chain.into_iter().skip(1).try_for_each(|issuer| builder.add_extra_chain_cert(issuer))?;
                builder.set_private_key(&key)?;
            }
            Ok(builder.build())
        };
        build().map_err(failed)
    }

    fn authorities(&self) -> Checked<Vec<X509>> {
        let file = self.authority.as_ref().filter(|_| self.mode >= TlsMode::VerifyAuthority);
        file.map_or(Ok(Vec::new()), |path| certificates("sslrootcert", path))
    }

    fn identity(&self) -> Checked<Option<Identity>> {
        let Some(certificate) = &self.certificate else { return Ok(None) };
        let (option, path) = self.key.as_ref().map_or(("sslcert", certificate), |path| ("sslkey", path));
        // With no passphrase at all, OpenSSL would ask the terminal for one.
        let passphrase = self.passphrase.as_deref().unwrap_or_default().as_bytes();
        let chain = certificates("sslcert", certificate)?;
        let key = PKey::private_key_from_pem_passphrase(&read(option, path)?, passphrase);
        Ok(Some(Identity(chain, key.or(Err(bad_file(option, path, "it has no key, or sslpassword is wrong")))?)))
    }
}

impl Identity {
    /// The only form that the MySQL client takes.
    fn archive(self) -> Result<Vec<u8>, ErrorStack> {
        let (Self(mut chain, key), mut issuers) = (self, Stack::new()?);
        chain.drain(1..).try_for_each(|issuer| issuers.push(issuer))?;
        Pkcs12::builder().cert(&chain[0]).ca(issuers).pkey(&key).build2("")?.to_der()
    }
}

/// What went wrong in a handshake, from the words of OpenSSL's error and of its verdict on the certificate.
pub fn explain(words: &str) -> Fault {
    if words.contains("certificate verify failed") {
        let verdict = words.rsplit([':', '(']).next().unwrap_or_default().trim().trim_end_matches(')');
        return Fault::refused(format!(
            "the server's certificate is not trusted: {verdict}; see sslrootcert and sslmode"
        ));
    }
    // OpenSSL writes "error:CODE:library:function:reason:file:line".
    match words.split_once("error:").and_then(|(_, rest)| rest.split(':').nth(3)) {
        Some(reason) if reason.contains("alert") => {
            Fault::refused(format!("the server refused the TLS connection: {reason}"))
        }
        reason => Fault::Lost(format!("TLS failed: {}", reason.unwrap_or(words))),
    }
}

/// There is at least one.
fn certificates(option: &str, path: &Path) -> Checked<Vec<X509>> {
    let found = X509::stack_from_pem(&read(option, path)?).ok().filter(|found| !found.is_empty());
    found.ok_or_else(|| bad_file(option, path, "it has no certificate"))
}

fn read(option: &str, path: &Path) -> Checked<Vec<u8>> {
    fs::read(path).map_err(|error| bad_file(option, path, &os::describe(&error)))
}

fn bad_file(option: &str, path: &Path, cause: &str) -> String {
    format!("{option} {} can't be used: {cause}", path.display())
}

fn failed(error: ErrorStack) -> String {
    format!("TLS failed: {}", error.errors().iter().rev().find_map(|error| error.reason()).unwrap_or("no reason given"))
}
