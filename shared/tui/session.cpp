#include "tui/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

namespace snake {
namespace {

using Code = console::Key::Code;

constexpr double kSpeedStep = 1.25;
constexpr int kMostSpeedSteps = 12;

// Fast forward gives a player four times the pace, and anyone else many moves per frame.
constexpr int kFastPlayerFactor = 4;
constexpr std::chrono::milliseconds kFastFrame{25};
constexpr int kFastMovesPerFrame = 50;

constexpr char kEsc = '\x1b';

// Every key has a letter that does the same.
char letter_of(console::Key key) {
  switch (key.code) {
    case Code::up:
      return 'w';
    case Code::down:
      return 's';
    case Code::left:
      return 'a';
    case Code::right:
      return 'd';
    case Code::page_up:
      return '+';
    case Code::page_down:
      return '-';
    case Code::escape:
      return kEsc;
    default:
      return static_cast<char>(std::tolower(static_cast<unsigned char>(key.character)));
  }
}

Turn direction_of(char letter) {
  const std::size_t position = std::string_view("wsadkjhl").find(letter);
  return position == std::string_view::npos ? Turn() : kDirections[position % kDirections.size()];
}

}  // namespace

Session::Session(GameFile file, const Lineup& lineup, const SessionSettings& settings,
                 SessionHost& host)
    : tick_ms_(settings.tick_ms),
      seed_(settings.seed),
      lineup_(lineup),
      host_(host),
      level_(settings.level),
      starts_paused_(settings.paused),
      autopilot_on_(settings.autopilot),
      xray_(settings.xray) {
  start(std::move(file));
  best_score_ = host.best_score(timeline_->file());
}

void Session::start(GameFile file) {
  pilot_.reset();
  turns_.clear();
  timeline_ = std::make_unique<Timeline>(std::move(file), lineup_);
  steered_from_.reset();
  score_counts_ = timeline_->file().moves.empty();
  phase_ = autopilot_on_ || timeline_->is_replaying() ? Phase::running : Phase::waiting;
  fast_ = false;
  has_new_best_ = false;
  if (starts_paused_) {
    pause();
  }
}

Session::Phase Session::phase() const {
  return timeline_->game().running() && !is_at_disagreement() ? phase_ : Phase::over;
}

bool Session::is_at_disagreement() const {
  const std::optional<Disagreement>& disagreement = timeline_->disagreement();
  return disagreement && disagreement->move == timeline_->position();
}

void Session::pause() {
  if (phase_ == Phase::running) {
    phase_ = Phase::paused;
  }
}

void Session::press(console::Key key) {
  const char letter = letter_of(key);
  if (menu_) {
    press_in_menu(letter);
    return;
  }
  const bool closes_help = std::exchange(help_, false);
  if (closes_help && (letter == '?' || letter == kEsc)) {
    return;
  }
  if (const Turn turn = direction_of(letter)) {
    steer(*turn);
  } else {
    command(letter);
  }
}

void Session::steer(Direction direction) {
  if (phase() == Phase::over) {
    return;
  }
  if (autopilot_on_ || timeline_->is_replaying()) {
    fast_ = false;
  }
  autopilot_on_ = false;
  pilot_.reset();
  take_over();
  if (phase_ == Phase::paused) {
    turns_.clear();  // the player goes by the heading on the screen
  }
  turns_.push(direction, timeline_->game().state());
  phase_ = Phase::running;
}

void Session::take_over() {
  steered_from_ = std::min(steered_from_.value_or(INT64_MAX), timeline_->position());
  timeline_->forget_future();
}

void Session::command(char letter) {
  switch (letter) {
    case ' ':
    case 'p':
      phase_ = phase_ == Phase::running ? Phase::paused : Phase::running;
      break;
    case kEsc:  // never quits, for it may be the first byte of an arrow key on a slow network
      pause();
      break;
    case '+':
    case '=':  // + without Shift
      speed_ = std::min(speed_ + 1, kMostSpeedSteps);
      break;
    case '-':
      speed_ = std::max(speed_ - 1, -kMostSpeedSteps);
      break;
    case '.':
      step_forward();
      break;
    case ',':
      step_back();
      break;
    case '\t':
      toggle_autopilot();
      break;
    case 'f':
      fast_ = !fast_;
      break;
    case 'x':
      xray_ = !xray_;
      break;
    case 'r':
      restart();
      break;
    case 'v':
      shows_route_ = !shows_route_;
      break;
    case 'm':
      open_menu();
      break;
    case 'n':
      if (const Level* next = next_level()) {
        play_instead(next, load_level(*next, {.seed = seed_}));
      }
      break;
    case '?':
      help_ = true;
      pause();
      break;
    case 'q':
      quit_ = true;
      break;
    default:
      if (const auto lane = static_cast<std::size_t>(letter - '1');
          lineup_.variants.size() > 1 && lane < lineup_.variants.size()) {
        watched_ = lane;
        xray_ = true;
      }
  }
}

void Session::toggle_autopilot() {
  autopilot_on_ = !autopilot_on_;
  pilot_.reset();
  turns_.clear();
  if (autopilot_on_) {
    phase_ = Phase::running;
  } else {
    fast_ = false;
  }
}

Autopilot& Session::pilot() const { return pilot_ ? *pilot_ : pilot_.emplace(timeline_->game()); }

std::vector<Cell> Session::route() const {
  const bool steers = autopilot_on_ && !timeline_->is_replaying() && phase() != Phase::over;
  return shows_route_ && steers ? pilot().route() : std::vector<Cell>();
}

std::string Session::autopilot_trouble() const {
  if (pilot_ && pilot_->is_stuck()) {
    return fmt::format("The autopilot is stuck: {}.", pilot_->why_stuck());
  }
  return pilot_ && pilot_->may_be_shut_in() ? fmt::format("The autopilot {}.", kNoPromise) : "";
}

void Session::tick() {
  const bool was_replaying = timeline_->is_replaying();
  advance();
  if (was_replaying && !timeline_->is_replaying() && !autopilot_on_) {
    phase_ = Phase::paused;
    fast_ = false;
  }
}

void Session::advance() {
  try {
    make_move();
  } catch (const Disagreement& disagreement) {
    watched_ = disagreement.lane;
    xray_ = true;
  }
  if (phase() == Phase::over) {
    save_score();
  }
}

void Session::make_move() {
  // Any move may be the last before the memory view opens, so each one notes its addresses.
  const Detail detail = Detail::addresses;
  if (timeline_->is_replaying()) {
    timeline_->forward(detail);
  } else if (autopilot_on_) {
    stop_counting();
    take_over();
    timeline_->steer(pilot().choose(), detail);
  } else {
    take_over();
    timeline_->steer(turns_.pop(), detail);
  }
}

void Session::step_forward() {
  phase_ = Phase::paused;
  if (phase() == Phase::over) {
    return;
  }
  if (timeline_->position() < std::ssize(timeline_->headings())) {
    pilot_.reset();  // it did not choose this move
    timeline_->forward(Detail::addresses);
  } else {
    advance();
  }
}

void Session::step_back() {
  pause();
  if (timeline_->position() > 0) {
    stop_counting();
    has_new_best_ = false;
    pilot_.reset();
    turns_.clear();
    timeline_->back();
  }
}

void Session::restart() {
  close();
  start(host_.game_after_restart(timeline_->file()));
}

const Level* Session::next_level() const {
  const bool won = timeline_->game().state().status == Status::won;
  return won && level_ != nullptr ? level_after(*level_) : nullptr;
}

void Session::open_menu() {
  pause();
  LevelMenu& menu = menu_.emplace();
  const auto add = [&](const Level* level, GameFile game) {
    menu.selected = level == level_ ? menu.items.size() : menu.selected;
    const std::int64_t best = host_.best_score(game);
    menu.items.push_back({level, std::move(game), best});
  };
  if (level_ == nullptr) {
    own_game_ = timeline_->file();
  }
  add(nullptr, own_game_ ? *own_game_ : default_game({.seed = seed_}));
  for (const Level& level : levels()) {
    add(&level, load_level(level, {.seed = seed_}));
  }
}

void Session::press_in_menu(char letter) {
  LevelMenu& menu = menu_.value();
  const std::size_t count = menu.items.size();
  if (const Turn turn = direction_of(letter); turn == Direction::up || turn == Direction::down) {
    menu.selected = (menu.selected + (turn == Direction::down ? 1 : count - 1)) % count;
  } else if (letter == '\r' || letter == '\n' || letter == ' ') {
    LevelMenu::Item chosen = std::move(menu.items[menu.selected]);
    menu_.reset();
    play_instead(chosen.level, std::move(chosen.game));
  } else if (letter == 'm' || letter == kEsc) {
    menu_.reset();
  } else if (letter == 'q') {
    quit_ = true;
  }
}

void Session::play_instead(const Level* level, GameFile file) {
  close();
  level_ = level;
  start(host_.game_after_restart(std::move(file)));
  best_score_ = host_.best_score(timeline_->file());
}

void Session::save_score() {
  const std::int64_t score = timeline_->game().state().score;
  if (score_counts_ && score > 0) {
    has_new_best_ = score > best_score_ && phase() == Phase::over;
    best_score_ = std::max(best_score_, score);
    host_.save_score(timeline_->file(), score);
  }
}

void Session::stop_counting() {
  save_score();
  score_counts_ = false;
}

void Session::close() {
  host_.save_game(*timeline_);
  if (phase() != Phase::over) {  // or else it was scored when it ended
    save_score();
  }
}

Session::Progress Session::progress() const {
  const std::span<const Direction> moves = timeline_->headings();
  return {.moves = {moves.begin(), moves.end()},
          .steered_from = steered_from_,
          .position = timeline_->position(),
          .score_counts = score_counts_,
          .autopilot = autopilot_on_};
}

void Session::resume(const Progress& progress) {
  for (const Direction move : progress.moves) {
    const bool is_last = timeline_->position() + 1 == std::ssize(progress.moves);
    const Detail detail = is_last ? Detail::addresses : Detail::counts;
    if (timeline_->position() < progress.steered_from.value_or(INT64_MAX)) {
      timeline_->forward(detail);
    } else {
      timeline_->steer(move, detail);
    }
  }
  if (progress.steered_from) {
    timeline_->forget_future();
  }
  while (timeline_->position() > std::max<std::int64_t>(progress.position, 0)) {
    timeline_->back();
  }
  steered_from_ = progress.steered_from;
  score_counts_ = progress.score_counts;
  autopilot_on_ = progress.autopilot;
  const bool could_move = timeline_->has_moves() || timeline_->is_replaying() || autopilot_on_;
  phase_ = could_move ? Phase::paused : Phase::waiting;
}

int Session::moves_a_tick() const {
  return fast_ && (autopilot_on_ || timeline_->is_replaying()) ? kFastMovesPerFrame : 1;
}

std::chrono::microseconds Session::tick_length() const {
  if (moves_a_tick() > 1) {
    return kFastFrame;
  }
  const double ms = tick_ms_.value_or(timeline_->game().tick_ms()) / std::pow(kSpeedStep, speed_) /
                    (fast_ ? kFastPlayerFactor : 1);
  return std::chrono::microseconds(std::llround(std::max(ms, 1.0) * 1000));
}

}  // namespace snake
