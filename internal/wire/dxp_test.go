package wire

import (
	"bufio"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/testkit"
	"crownhead/movegen"
)

func dxpSamples() map[string]DXPMessage {
	name := "Tornado voor Windows 4.0        "
	return map[string]DXPMessage{
		"R01" + name + "W060065A":    GameRequest{1, "Tornado voor Windows 4.0", movegen.White, time.Hour, 65, ""},
		"R01" + name + "Z.02000BZwe": GameRequest{1, "Tornado voor Windows 4.0", movegen.Black, 1200 * time.Millisecond, 0, "Zwe"},
		"R01" + name + "Z1.5999A":    GameRequest{1, "Tornado voor Windows 4.0", movegen.Black, 90 * time.Second, 999, ""},
		"A" + name + "2":             GameAccept{"Tornado voor Windows 4.0", NotThisGame},
		"M001205250422122320":        DXPMove{12 * time.Second, 5, 25, []int{22, 12, 23, 20}},
		"E21":                        GameEnd{ClaimDraw, true},
		"B005Z":                      BackRequest{5, movegen.Black},
		"K2":                         BackDeclined,
		"Cwell played":               Chat("well played"),
	}
}

func TestDXPMessagesReadAndWrite(t *testing.T) {
	for text, want := range dxpSamples() {
		got, err := ParseDXP(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, text, want.String())
	}
	assert.Equal(t, "Ca?b?", Chat("a\x00bé").String())
	assert.Len(t, Chat(strings.Repeat("a", 200)).String(), dxpLongest)
}

func TestDXPTimesRoundUp(t *testing.T) {
	for d, want := range map[time.Duration]string{
		time.Millisecond: ".01", 30 * time.Second: ".50", 59900 * time.Millisecond: "001",
		61 * time.Second: "1.1", 599 * time.Second: "010", 601 * time.Second: "011", 99 * time.Hour: "999",
	} {
		assert.Equal(t, want, dxpMinutes(d), d)
	}
}

func TestMalformedDXPNamesItsField(t *testing.T) {
	request := "R01" + dxpName("x")
	for text, complaint := range map[string]string{
		"": "before its type", "X": "no message starts", "E4": "its result", "E000": "goes on", "B001B": "not W or Z",
		"M00013228": "before its count", "M0001329900": "its destination", "M000132280219": "before its captured square",
		request + "WNaN000A": "its time", request + "W001000B": "its start",
	} {
		_, err := ParseDXP(text)
		assert.ErrorContains(t, err, complaint, text)
	}
}

func TestDXPMessagesMayBeSplitOrMerged(t *testing.T) {
	for text, complaint := range map[string]string{"M00": "middle of the message", strings.Repeat("C", 128): "over 127"} {
		scanner := bufio.NewScanner(iotest.HalfReader(strings.NewReader("E00\x00K0\x00" + text)))
		var messages []string
		for scanner.Split(SplitDXP); scanner.Scan(); {
			messages = append(messages, scanner.Text())
		}
		assert.Equal(t, []string{"E00", "K0"}, messages)
		assert.ErrorContains(t, scanner.Err(), complaint)
	}
}

func TestDXPCarriesTheGamesOfEveryMix(t *testing.T) {
	for seed, rules := range testkit.Mixes(t) {
		g := testkit.RandomGame(t, rules, uint64(seed), 100)
		for ply := range g.Plies() {
			p, err := GameRequest{Position: DXPPosition(rules, g.PositionAt(ply))}.Start(rules)
			require.NoError(t, err)
			require.Equal(t, g.PositionAt(ply), p)
			m, err := NewDXPMove(rules, p, g.MoveAt(ply), 0).In(rules, p)
			require.NoError(t, err)
			require.Equal(t, g.MoveAt(ply), m)
		}
	}
}

func TestDXPInTheFramesOfPydraughts(t *testing.T) {
	english := testkit.Rules(t, "english")
	request := GameRequest{Follower: movegen.Black, Position: DXPPosition(english, testkit.Position(t, english, "B:W18,K30:B1,14"))}
	const turned = "eeZeeeeeeeeeeezeeeweeeeeeeeeeeew"
	assert.Equal(t, GameRequest{Follower: movegen.White, Position: "W" + turned}, Pydraughts05.For(english).DXP(request))
	assert.Equal(t, GameRequest{Follower: movegen.Black, Position: "Z" + turned}, Pydraughts06.For(english).DXP(request))
	assert.Equal(t, DXPMove{0, 19, 10, []int{15}}, Pydraughts05.For(english).DXP(DXPMove{0, 14, 23, []int{18}}))
	assert.Equal(t, DXPMove{From: 10, To: 14}, Pydraughts06.For(testkit.Rules(t, "russian")).DXP(DXPMove{From: 22, To: 18}))
}

func FuzzParseDXP(f *testing.F) {
	for text := range dxpSamples() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseDXP(text)
		if err != nil {
			return
		}
		again, err := ParseDXP(m.String())
		require.NoError(t, err)
		assert.Equal(t, m.String()[0], again.String()[0])
	})
}
