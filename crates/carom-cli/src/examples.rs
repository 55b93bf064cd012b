//! The examples at the end of each `--help`. A test runs them.

pub const CAROM: &str = "\
Examples:
  carom demo --html demo.html            # write a page that replays the showcase
  carom view stairs                      # watch a scene live, and poke it
  carom run level.obj --html level.html  # drop bodies on a level of your own
  carom run --help                       # each command has more";

pub const DEMO: &str = "\
Examples:
  carom demo --list
  carom demo car --html car.html
  carom demo bridge --steps 100 --save bridge.carom
  carom demo wrecking2d --steps 60 --json";

pub const RUN: &str = "\
Examples:
  carom run level.obj --drop 100 --html level.html
  carom run part.stl --up z --scale 0.001 --drop 20  # a model in millimeters
  carom run scene.glb --output run.glb               # its own bodies, as an animation
  carom run bridge.carom --steps 200                 # go on with a saved world";

pub const VIEW: &str = "\
Examples:
  carom view
  carom view stairs --port 0
  carom view level.obj --drop 1000";

pub const INSPECT: &str = "\
Examples:
  carom inspect level.obj
  carom inspect part.stl --scale 0.001 --json";

pub const DECOMPOSE: &str = "\
Examples:
  carom decompose part.stl --tolerance 0.5 --output parts.obj
  carom decompose level.obj --shell --tolerance 0.1 --max-vertices 64 --html parts.html";

pub const COMPLETIONS: &str = "\
Examples:
  carom completions bash > ~/.local/share/bash-completion/completions/carom
  carom completions zsh > ~/.zfunc/_carom  # a folder in your fpath
  carom completions fish > ~/.config/fish/completions/carom.fish";
