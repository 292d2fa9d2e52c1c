package wire

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"crownhead/movegen"
)

// The fixed facts of DXP, the DamExchange protocol.
const (
	DXPVersion   = 1
	DXPEnd       = "\x00" // follows every message
	DXPMostMoves = 999    // the largest move limit
	DXPMostTime  = 999 * time.Minute

	dxpLongest   = 127
	dxpNameWidth = 32
	dxpMostSpent = 9999 // seconds
)

var dxpAlphabet = alphabet{sides: "WZ", pieces: "ewzWZ"}

// DXPMessage is one of the seven messages below. String gives its text without [DXPEnd].
type DXPMessage interface{ String() string }

// GameRequest is GAMEREQ, with which the initiator proposes a game.
type GameRequest struct {
	Version  int
	Name     string
	Follower movegen.Color
	Time     time.Duration // for each side; see [DXPTime]
	Moves    int           // for each side, after which the game ends; 0 for no limit
	Position string        // from [DXPPosition]
}

// GameAccept is GAMEACC, the follower's answer to a [GameRequest].
type GameAccept struct {
	Name    string
	Refusal Refusal
}

// Refusal says why a game is not accepted.
type Refusal int

// The answers to a [GameRequest].
const (
	Accepted Refusal = iota
	WrongVersion
	NotThisGame
	NoGames
)

func (r Refusal) String() string {
	return [...]string{"accepted", "it speaks another version of DXP", "it does not play this game", "it takes no games"}[r]
}

// DXPMove is MOVE.
type DXPMove struct {
	Spent    time.Duration // sent in whole seconds
	From, To int
	Victims  []int
}

// GameEnd is GAMEEND, which ends a game or acknowledges its end.
type GameEnd struct {
	Claim Claim
	Stop  bool // no more games are wanted
}

// Claim is the result of a game for the sender of a [GameEnd].
type Claim int

// The claims.
const (
	ClaimNothing Claim = iota
	ClaimLoss
	ClaimDraw
	ClaimWin
)

// BackRequest is BACKREQ, which asks to return to an earlier position.
type BackRequest struct {
	Move int // counted from 1
	Turn movegen.Color
}

// BackAccept is BACKACC, the answer to a [BackRequest].
type BackAccept int

// The answers to a [BackRequest].
const (
	BackAccepted BackAccept = iota
	BackUnsupported
	BackDeclined
)

// Chat is CHAT, text for a person to read.
type Chat string

func (m GameRequest) String() string {
	position := "A"
	if m.Position != "" {
		position = "B" + m.Position
	}
	return fmt.Sprintf("R%02d%s%c%s%03d%s", m.Version, dxpName(m.Name), dxpAlphabet.sides[m.Follower], dxpMinutes(m.Time), m.Moves, position)
}

func (m GameAccept) String() string { return fmt.Sprintf("A%s%d", dxpName(m.Name), int(m.Refusal)) }

func (m DXPMove) String() string {
	text := fmt.Appendf(nil, "M%04d%02d%02d%02d", min(int(m.Spent.Seconds()), dxpMostSpent), m.From, m.To, len(m.Victims))
	for _, square := range m.Victims {
		text = fmt.Appendf(text, "%02d", square)
	}
	return string(text)
}

func (m GameEnd) String() string {
	if m.Stop {
		return fmt.Sprintf("E%d1", m.Claim)
	}
	return fmt.Sprintf("E%d0", m.Claim)
}

func (m BackRequest) String() string {
	return fmt.Sprintf("B%03d%c", m.Move, dxpAlphabet.sides[m.Turn])
}
func (m BackAccept) String() string { return fmt.Sprintf("K%d", int(m)) }
func (m Chat) String() string       { return "C" + dxpText(string(m), dxpLongest-1) }

// dxpText makes text printable ASCII of at most the given length.
func dxpText(text string, longest int) string {
	text = strings.Map(func(c rune) rune {
		if c < ' ' || c > '~' {
			return '?'
		}
		return c
	}, text)
	return text[:min(len(text), longest)]
}

func dxpName(name string) string {
	return fmt.Sprintf("%-*s", dxpNameWidth, dxpText(name, dxpNameWidth))
}

// DXPTime rounds a time up to one that the three characters of a [GameRequest]
// hold: hundredths of a minute below one minute, tenths below ten, then whole minutes.
func DXPTime(d time.Duration) time.Duration {
	step := time.Minute
	for _, limit := range []time.Duration{10 * time.Minute, time.Minute} {
		if d < limit {
			step /= 10
		}
	}
	return min((d+step-1)/step*step, DXPMostTime)
}

func dxpMinutes(d time.Duration) string {
	switch d = DXPTime(d); {
	case d%time.Minute == 0:
		return fmt.Sprintf("%03d", int(d.Minutes()))
	case d < time.Minute:
		return fmt.Sprintf("%.2f", d.Minutes())[1:]
	}
	return fmt.Sprintf("%.1f", d.Minutes())
}

// DXPPosition returns p as a [GameRequest] holds it. Only the start of the
// international game goes without saying, so that a peer cannot mistake the board.
func DXPPosition(rules *movegen.Rules, p movegen.Position) string {
	if p == rules.Start() && rules.String() == "international" {
		return ""
	}
	return dxpAlphabet.write(rules, p)
}

// Start returns the position in which the game is to begin.
func (m GameRequest) Start(rules *movegen.Rules) (movegen.Position, error) {
	if m.Position == "" {
		return rules.Start(), nil
	}
	return dxpAlphabet.read(rules, m.Position)
}

// NewDXPMove returns the message for a legal move of p.
func NewDXPMove(rules *movegen.Rules, p movegen.Position, m movegen.Move, spent time.Duration) DXPMove {
	route := rules.Route(p, m)
	return DXPMove{spent, route.From(), route.To(), slices.Sorted(slices.Values(route.Victims))}
}

// In returns the move of p that m stands for.
func (m DXPMove) In(rules *movegen.Rules, p movegen.Position) (movegen.Move, error) {
	return rules.ParseHubMove(p, movegen.Route{Path: []int{m.From, m.To}, Victims: m.Victims}.Hub())
}

// SplitDXP is the split function of a [bufio.Scanner] that reads messages.
func SplitDXP(data []byte, atEOF bool) (advance int, message []byte, err error) {
	end := bytes.Index(data, []byte(DXPEnd))
	switch {
	case end > dxpLongest || end < 0 && len(data) > dxpLongest:
		return 0, nil, fmt.Errorf("malformed DXP message %.20q...: it has over %d characters", data, dxpLongest)
	case end >= 0:
		return end + 1, data[:end], nil
	case atEOF && len(data) > 0:
		return 0, nil, fmt.Errorf("the connection closed in the middle of the message %q", data)
	}
	return 0, nil, nil
}

// ParseDXP reads one message, given without [DXPEnd].
func ParseDXP(text string) (DXPMessage, error) {
	f := dxpFields{rest: text}
	var m DXPMessage
	switch f.take("type", 1) {
	case "R":
		m = f.request()
	case "A":
		m = GameAccept{f.name(), Refusal(f.number("answer", 1, int(NoGames)))}
	case "M":
		m = f.move()
	case "E":
		m = GameEnd{Claim(f.number("result", 1, int(ClaimWin))), f.number("stop code", 1, 1) == 1}
	case "B":
		m = BackRequest{f.number("move number", 3, DXPMostMoves), f.color()}
	case "K":
		m = BackAccept(f.number("answer", 1, int(BackDeclined)))
	case "C":
		return Chat(f.rest), nil
	default:
		f.fail(errors.New("no message starts so"))
	}
	if strings.TrimSpace(f.rest) != "" {
		f.fail(errors.New("it goes on after its last field"))
	}
	if f.err != nil {
		return nil, fmt.Errorf("malformed DXP message %q: %w", text, f.err)
	}
	return m, nil
}

// dxpFields cuts the fields off a message, and keeps the first error.
type dxpFields struct {
	rest string
	err  error
}

func (f *dxpFields) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *dxpFields) take(what string, width int) (field string) {
	if len(f.rest) < width {
		f.fail(fmt.Errorf("it ends before its %s", what))
		return ""
	}
	field, f.rest = f.rest[:width], f.rest[width:]
	return field
}

func (f *dxpFields) name() string { return strings.TrimSpace(f.take("name", dxpNameWidth)) }

func (f *dxpFields) number(what string, width, most int) int {
	field := f.take(what, width)
	n, err := strconv.Atoi(strings.TrimSpace(field))
	if err != nil || n < 0 || n > most {
		f.fail(fmt.Errorf("its %s is %q, not a number from 0 to %d", what, field, most))
		return 0
	}
	return n
}

func (f *dxpFields) color() movegen.Color {
	field := f.take("colour", 1)
	side := strings.Index(dxpAlphabet.sides, field)
	if side < 0 {
		f.fail(fmt.Errorf("its colour is %q, not W or Z", field))
	}
	return movegen.Color(max(side, 0))
}

func (f *dxpFields) minutes() time.Duration {
	field := f.take("time", 3)
	minutes, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
	if err != nil || strings.Trim(field, " .0123456789") != "" {
		f.fail(fmt.Errorf("its time is %q, not a number of minutes", field))
		return 0
	}
	return time.Duration(math.Round(minutes * float64(time.Minute)))
}

func (f *dxpFields) request() GameRequest {
	m := GameRequest{Version: f.number("version", 2, 99)}
	if m.Version != DXPVersion { // its other fields are unknown, but it deserves an answer
		f.rest = ""
		return m
	}
	m.Name, m.Follower, m.Time, m.Moves = f.name(), f.color(), f.minutes(), f.number("move limit", 3, DXPMostMoves)
	switch start := f.take("start", 1); {
	case start == "B" && strings.TrimSpace(f.rest) != "":
		m.Position = strings.TrimSpace(f.rest)
	case start != "A":
		f.fail(errors.New("its start is neither A, nor B with a position"))
	}
	f.rest = ""
	return m
}

func (f *dxpFields) move() DXPMove {
	const lastSquare = 50
	m := DXPMove{Spent: time.Duration(f.number("time", 4, dxpMostSpent)) * time.Second}
	m.From, m.To = f.number("origin", 2, lastSquare), f.number("destination", 2, lastSquare)
	for range f.number("count of captures", 2, lastSquare) {
		m.Victims = append(m.Victims, f.number("captured square", 2, lastSquare))
	}
	return m
}
