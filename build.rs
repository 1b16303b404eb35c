//! Refuses platforms that mexti does not support, and tells the code which PHP it is built for.

use std::{env, process};

use ext_php_rs_build::{ApiVersion, PHPInfo, emit_check_cfg, emit_php_cfg_flags, find_php};

fn main() {
    if let Err(reason) = configure() {
        eprintln!("{reason}");
        process::exit(1);
    }
}

fn configure() -> Result<(), Box<dyn std::error::Error>> {
    let os = env::var("CARGO_CFG_TARGET_OS")?;
    let bits = env::var("CARGO_CFG_TARGET_POINTER_WIDTH")?;
    if os != "linux" || bits != "64" {
        return Err(format!("mexti needs 64-bit Linux, not {bits}-bit {os}").into());
    }

    if env::var_os("EXT_PHP_RS_ALLOWED_BINDINGS").is_none() {
        return Err("run cargo in mexti's own folder, where it finds .cargo/config.toml".into());
    }

    let php = PHPInfo::get(&find_php()?)?;
    let version = php.version()?;
    let api = ApiVersion::try_from(php.zend_version()?)
        .ok()
        .filter(|api| (ApiVersion::Php81..=ApiVersion::Php85).contains(api))
        .ok_or_else(|| format!("mexti needs PHP 8.1 to 8.5, not {version}"))?;

    if php.debug()? {
        return Err("mexti does not support debug builds of PHP".into());
    }

    emit_check_cfg();
    emit_php_cfg_flags(api);
    if php.thread_safety()? {
        println!("cargo:rustc-cfg=php_zts");
    }
    println!("cargo:rerun-if-env-changed=PHP");
    println!("cargo:rerun-if-changed=build.rs");
    // Threads and fork handlers may still point into the library when PHP unloads it.
    println!("cargo:rustc-cdylib-link-arg=-Wl,-z,nodelete");
    Ok(())
}
