# shellcheck shell=bash
# Plays a program in a tmux server of its own, for .ci/windows and .ci/extra.
: "${scratch:?a temporary folder}"

terminals=0
terminal() { SHELL=/bin/sh tmux -u -S "$scratch/tmux-$terminals" -f /dev/null "$@"; }

# open_terminal COMMAND: the terminal stays open afterwards and shows "exit status N".
open_terminal() {
  terminals=$((terminals + 1))
  terminal new-session -d -x 80 -y 24 -c "$scratch" \
    "trap : INT; $1; echo \"exit status \$?\"; read -r line"
}

close_terminal() { terminal kill-server 2>/dev/null || true; }

# await TEXT
await() {
  local deadline=$((SECONDS + 60))
  until [[ $(terminal capture-pane -p) == *"$1"* ]]; do
    if ((SECONDS > deadline)); then
      terminal capture-pane -p >&2
      fail 1 "waited in vain for '$1'"
    fi
    sleep 0.1
  done
}

# await_file FILE
await_file() {
  local deadline=$((SECONDS + 60))
  until [ -e "$1" ]; do
    ((SECONDS <= deadline)) || fail 1 "waited in vain for the file $1"
    sleep 0.1
  done
}

# play_and_keep_the_screen COMMAND FILE: up into the wall, and then q.
play_and_keep_the_screen() {
  open_terminal "$1"
  await 'Press an arrow key to start'
  terminal send-keys Up
  await "steps back, q quits."
  terminal capture-pane -p -e >"$2"
  terminal send-keys q
  await 'exit status 0'
  [ "$(terminal display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" = '0 1 1' ] ||
    fail 1 'the terminal was not restored'
  close_terminal
}
