//! From the bytes of a file to its text.

use std::borrow::Cow;

use super::GraphFileError;

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, GraphFileError> {
    let fault = |before: &[u8], cause| {
        GraphFileError::new(before.split(|&byte| byte == b'\n').count(), cause)
    };
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => {
            let cause = "the text is not UTF-8; save the file as UTF-8";
            if let Some(zero) = bytes.iter().position(|&byte| byte == 0) {
                return Err(fault(&bytes[..zero], cause));
            }
            return str::from_utf8(bytes)
                .map(Cow::from)
                .map_err(|error| fault(&bytes[..error.valid_up_to()], cause));
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for symbol in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(symbol.map_err(|_| fault(text.as_bytes(), "the text is not valid UTF-16"))?);
    }
    if odd_byte.is_empty() {
        Ok(text.into())
    } else {
        Err(fault(text.as_bytes(), "the UTF-16 text is cut short"))
    }
}
