//! From the names that browsers and winit share for keys to those of `key_config.txt`.

/// Both go by a key's place on a US keyboard, so they hold for any layout.
pub fn key_name(code: &str) -> String {
    let name = match code {
        "Backquote" => "grave".into(),
        "Quote" => "apostrophe".into(),
        "Equal" => "equals".into(),
        _ => code.to_lowercase(),
    };
    if let Some(way) = name.strip_prefix("arrow") {
        return format!("{way}arrow");
    }
    if let Some(number) = name.strip_prefix('f').filter(|rest| rest.parse::<u8>().is_ok()) {
        return format!("fkey{number}");
    }
    let sided = ["left", "right"]
        .into_iter()
        .find_map(|side| Some(format!("{side}{}", name.strip_suffix(side)?)));
    sided.unwrap_or_else(|| name.trim_start_matches("key").trim_start_matches("digit").into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_names_of_the_games_file() {
        let codes = "KeyF Digit1 F8 ArrowLeft ShiftLeft ControlRight BracketLeft CapsLock Slash";
        assert_eq!(
            Vec::from_iter(codes.split(' ').map(key_name)).join(" "),
            "f 1 fkey8 leftarrow leftshift rightcontrol leftbracket capslock slash"
        );
    }
}
