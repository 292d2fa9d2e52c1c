package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"crownhead/game"
	"crownhead/internal/wire"
	"crownhead/movegen"
)

const (
	// dxpMoves is the length of a game whose time comes by the move: more than nearly any game needs.
	dxpMoves = 300
	// dxpIncrements is how many increments are added to the time of a game.
	dxpIncrements = 60
	dxpUntimed    = time.Minute
	redialPause   = 20 * time.Millisecond
)

// dxpLimits returns what comes nearest to l in DXP, which has only a time and a move limit for the whole game.
func dxpLimits(l Limits) Limits {
	switch {
	case l.MoveTime > 0:
		return Limits{Moves: dxpMoves, Base: wire.DXPTime(dxpMoves * l.MoveTime)}
	case l.Moves > 0:
		return dxpLimits(Limits{MoveTime: l.Base/time.Duration(l.Moves) + l.Increment})
	case l.Base > 0:
		return Limits{Base: wire.DXPTime(l.Base + dxpIncrements*l.Increment)}
	}
	return Limits{Base: dxpUntimed}
}

// startDXP makes the link, and runs the engine's program if it has one.
func (s *seat) startDXP(ctx context.Context) error {
	limits := dxpLimits(s.spec.Limits)
	if limits != s.spec.Limits {
		s.runner.warn("DXP cannot say %s: %s gets %s for the whole game", s.spec.Limits, s.spec.label(), limits)
	}
	if s.runner.Rules.String() != "international" && !s.spec.isSelf() {
		s.runner.warn("DXP cannot name a variant: %s must already be set to %s", s.spec.label(), s.runner.Rules)
	}
	connect := s.dial
	if s.spec.Listen != "" {
		connect = s.accept
	}
	socket, err := connect(ctx)
	if err != nil {
		return err
	}
	s.socket, s.link = socket, newLink(socket, wire.SplitDXP, socket, wire.DXPEnd, s.log)
	s.player = &dxpPlayer{link: s.link, patience: s.patience(), limits: limits, ours: s.process != nil}
	return nil
}

func (s *seat) dial(ctx context.Context) (net.Conn, error) {
	ctx, cancel, err := s.launchDXP(ctx, "--listen", s.spec.Address)
	defer cancel()
	for err == nil {
		socket, refusal := new(net.Dialer).DialContext(ctx, "tcp", s.spec.Address)
		if refusal == nil {
			return socket, nil
		}
		if closesWithin(ctx.Done(), redialPause) {
			err = faultf(Crash, "nothing answered at %s: %w", s.spec.Address, context.Cause(ctx))
		}
	}
	return nil, err
}

func (s *seat) accept(ctx context.Context) (net.Conn, error) {
	listener, err := net.Listen("tcp", s.spec.Listen)
	if err != nil {
		return nil, err
	}
	ctx, cancel, err := s.launchDXP(ctx, "--connect", listener.Addr().String())
	defer listener.Close() //nolint:errcheck // it holds no data
	defer cancel()
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	socket, err := listener.Accept()
	if err != nil {
		return nil, faultf(Crash, "nothing connected to %s: %w", listener.Addr(), cmp.Or(context.Cause(ctx), err))
	}
	return socket, nil
}

// launchDXP runs the engine's program, and returns a context that ends when a link is no longer worth waiting for.
// The flag is the one with which this program would meet us at the address.
func (s *seat) launchDXP(ctx context.Context, flag, address string) (context.Context, context.CancelFunc, error) {
	if len(s.spec.Command) == 0 && s.spec.Listen != "" { // a person starts it, and may take a while
		s.runner.warn("waiting for a DXP engine to connect to %s", address)
		ctx, cancel := context.WithCancel(ctx)
		return ctx, cancel, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, s.patience(), fmt.Errorf("%g s passed", s.patience().Seconds()))
	if len(s.spec.Command) == 0 {
		return ctx, cancel, nil
	}
	words, err := s.dxpCommandLine(flag, address)
	if err == nil {
		err = s.launch(words)
	}
	if err != nil {
		return ctx, cancel, err
	}
	ctx, abandon := context.WithCancelCause(ctx)
	go func(p *process, log *transcript) {
		log.absorb(p.stdout)
		<-p.exited
		abandon(errors.New("the program ended"))
	}(s.process, s.log)
	return ctx, cancel, nil
}

func (s *seat) dxpCommandLine(flag, address string) ([]string, error) {
	words, err := s.spec.commandLine()
	port := address[strings.LastIndex(address, ":")+1:]
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, portMark, port)
	}
	if !s.spec.isSelf() {
		return words, err
	}
	if !slices.Contains(words, flag) {
		words = append(words, flag, address)
	}
	words = append(words, "--variant", s.runner.Rules.String())
	for _, limit := range s.spec.Limits.counts() {
		words = append(words, "--"+limit.name, strconv.Itoa(limit.value))
	}
	for _, option := range s.spec.Options {
		words = append(words, "--"+optionKey(option.Name)+"="+option.Value)
	}
	return words, err
}

// dxpPlayer is the initiator to an engine that follows. The engine hears of a move only when
// its own is wanted, so a game always ends on our turn, as DXP demands.
type dxpPlayer struct {
	link     *link
	patience time.Duration
	limits   Limits
	ours     bool // we started the program, so we may ask it to quit

	side    movegen.Color
	playing bool
	began   time.Time
}

// exchange sends messages and awaits the answer. Chat and takebacks never reach handle.
func (d *dxpPlayer) exchange(ctx context.Context, patience time.Duration, handle func(wire.DXPMessage) (bool, error), messages ...wire.DXPMessage) (time.Time, error) {
	for _, m := range messages {
		if err := d.link.send(m.String()); err != nil {
			return time.Now(), err
		}
	}
	return d.link.await(ctx, patience, func(text string) (bool, error) {
		m, err := wire.ParseDXP(text)
		switch m.(type) {
		case nil:
			return true, fault{err, Illegal}
		case wire.Chat:
			return false, nil
		case wire.BackRequest:
			return false, d.link.send(wire.BackDeclined.String())
		}
		return handle(m)
	})
}

func (d *dxpPlayer) begin(ctx context.Context, g *game.Game, side movegen.Color) (err error) {
	d.side = side
	d.began, err = d.exchange(ctx, d.patience, func(m wire.DXPMessage) (bool, error) {
		answer, ok := m.(wire.GameAccept)
		if ok && answer.Refusal != wire.Accepted {
			return true, fmt.Errorf("the DXP engine %q refuses the game: %s", answer.Name, answer.Refusal)
		}
		return ok, nil
	}, wire.GameRequest{
		Version: wire.DXPVersion, Name: eventName, Follower: side,
		Time: d.limits.Base, Moves: d.limits.Moves, Position: wire.DXPPosition(g.Rules(), g.Position()),
	})
	d.playing = err == nil
	return err
}

func (d *dxpPlayer) think(ctx context.Context, g *game.Game, clocks [2]*clock) (r reply, err error) {
	var news []wire.DXPMessage
	if last := g.Plies() - 1; last >= 0 {
		news = append(news, wire.NewDXPMove(g.Rules(), g.PositionAt(last), g.MoveAt(last), time.Since(d.began)))
		d.began = time.Now()
	}
	at, err := d.exchange(ctx, clocks[d.side].patience(), func(m wire.DXPMessage) (_ bool, err error) {
		switch m := m.(type) {
		case wire.DXPMove:
			if r.move, err = m.In(g.Rules(), g.Position()); err != nil {
				err = fault{err, Illegal}
			}
		case wire.GameEnd:
			r.gives, err = d.hearEnd(m, clocks[d.side].moves)
		default:
			err = faultf(Illegal, "it sent %q instead of a move", m)
		}
		return true, err
	}, news...)
	r.spent, d.began = max(at.Sub(d.began), 0), at
	return r, err
}

// hearEnd judges an engine that ends a game which by the rules goes on.
func (d *dxpPlayer) hearEnd(end wire.GameEnd, moves int) (game.Outcome, error) {
	d.playing = false
	_ = d.link.send(wire.GameEnd{Stop: end.Stop}.String()) // the game is decided, and the next one finds a broken link
	switch {
	case end.Claim == wire.ClaimLoss:
		return game.WinFor(d.side.Other()), nil
	case d.limits.Moves > 0 && moves >= d.limits.Moves-1: // engines differ on whose move completes the count
		return game.Draw, nil
	}
	return "", faultf(Illegal, "it ended a game that was not over")
}

func (d *dxpPlayer) end(ctx context.Context, result game.Outcome) error {
	if !d.playing {
		return nil
	}
	d.playing = false
	claim := wire.ClaimDraw
	switch result {
	case game.WinFor(d.side):
		claim = wire.ClaimLoss
	case game.WinFor(d.side.Other()):
		claim = wire.ClaimWin
	}
	_, err := d.exchange(ctx, d.patience, func(m wire.DXPMessage) (bool, error) {
		_, ok := m.(wire.GameEnd)
		return ok, nil
	}, wire.GameEnd{Claim: claim})
	return err
}

func (d *dxpPlayer) farewell() string {
	if d.ours {
		return wire.GameEnd{Stop: true}.String()
	}
	return ""
}
