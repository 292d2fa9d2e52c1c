package pdn

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Place says where a game stands in its file.
type Place struct {
	File string
	Line int
	Game int // counted from 1, bad games included
}

// String returns the place as in "games.pdn:12: game 3".
func (p Place) String() string {
	if p.File == "" {
		return fmt.Sprintf("line %d: game %d", p.Line, p.Game)
	}
	return fmt.Sprintf("%s:%d: game %d", Printable(p.File), p.Line, p.Game)
}

// Error is a fault in one game. The games after it can still be read.
type Error struct {
	Place        // its line is that of the fault
	Ply   int    // counted from 1, or 0 if the fault is not in the moves
	Token string // as the file has it
	Err   error
}

func (e *Error) Error() string {
	text := e.String()
	if e.Ply > 0 {
		text += fmt.Sprintf(", ply %d", e.Ply)
	}
	if e.Token != "" {
		text += ", token " + quote(e.Token)
	}
	return text + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// quote makes a file's text short and printable enough for a message.
func quote(text string) string {
	const longest = 40
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		text = short + "..."
	}
	return strconv.Quote(text)
}

// Printable returns text that a terminal shows on one line and does not obey:
// tabs and line breaks become spaces, and other control characters are spelled out.
func Printable(text string) string {
	if !strings.ContainsFunc(text, isControl) {
		return text
	}
	var b strings.Builder
	for _, c := range text {
		switch {
		case !isControl(c):
			b.WriteRune(c)
		case unicode.IsSpace(c):
			b.WriteByte(' ')
		default:
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(c), "'"))
		}
	}
	return b.String()
}

func isControl(c rune) bool {
	return unicode.IsControl(c) || c > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, c)
}
