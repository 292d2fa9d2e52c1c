package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"crownhead/game/player"
	"crownhead/internal/app/books"
	"crownhead/internal/sys/files"
	"crownhead/internal/sys/progress"
	"crownhead/movegen"
	"crownhead/openings"
)

const mostBookNodes, dearestBookPly = 1e12, 1000

// bookBuild is the command that grows a book.
type bookBuild struct {
	cmd    *cobra.Command
	flags  optionFlags
	input  gameInput
	growth openings.Growth
	name   string
	nodes  int64
	plies  int
}

func newBookBuild() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build --book-file FILE [PDN...]",
		Short: "Grow an opening book by searching, perhaps from your own games",
		Long: `Grow an opening book by searching, perhaps from your own games.

Good lines are followed far and poor ones dropped early. The first plies of any
games given go in first. If FILE exists it grows on, so the same command resumes
after an interruption.`,
		Example: "  engine book build --variant russian --book-file russian.book\n" +
			"  engine book build --book-file mine.book --positions 5000 games.pdn",
	}
	b := bookBuild{cmd: cmd, flags: addOptionFlags(cmd, "threads", "weights")}
	b.flags.preset("threads", strconv.Itoa(min(runtime.GOMAXPROCS(0), player.MaxThreads)))
	b.input = addGameInput(cmd, b.flags).withSelection()
	cmd.Flags().StringVar(&b.name, "book-file", "", "the `file` to make or to grow")
	cmd.Flags().IntVar(&b.growth.Positions, "positions", 1000, "the size to reach")
	cmd.Flags().Int64Var(&b.nodes, "nodes", 100_000, "the search that scores each move")
	cmd.Flags().IntVar(&b.growth.PlyCost, "ply-cost", openings.UsualPlyCost, "in `cp`: less makes the book deep and narrow, more wide and shallow")
	cmd.Flags().IntVar(&b.plies, "plies", 20, "how much of each game goes in")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		switch {
		case b.name == "":
			return usagef("give --book-file, the file to make or to grow")
		case b.growth.Positions < 1 || b.plies < 1:
			return usagef("--positions and --plies must be at least 1")
		case b.nodes < 1 || b.nodes > mostBookNodes:
			return usagef("--nodes must be from 1 to %d", int64(mostBookNodes))
		case b.growth.PlyCost < 0 || b.growth.PlyCost > dearestBookPly:
			return usagef("--ply-cost must be from 0 to %d", dearestBookPly)
		}
		return b.run(paths)
	}
	return cmd
}

func (b *bookBuild) run(paths []string) error {
	options, err := b.flags.options()
	if err != nil {
		return err
	}
	if err := files.CheckWritable(b.name); err != nil {
		return err
	}
	grown, err := readBook(b.flags, b.name)
	if errors.Is(err, fs.ErrNotExist) {
		grown, err = nil, nil
	}
	if err != nil {
		return err
	}
	complaints := complaints{to: b.cmd.ErrOrStderr()}
	grown, err = b.readLines(paths, grown, &complaints)
	if err != nil {
		return err
	}
	if err := b.grow(options, grown); err != nil {
		return err
	}
	return complaints.status()
}

// readLines takes the openings of the games in the files. It returns grown, or
// for nil an empty one with the rules of the flags or else of the first game.
func (b *bookBuild) readLines(paths []string, grown *openings.Book, complaints *complaints) (*openings.Book, error) {
	reading, err := b.input.options()
	if err != nil {
		return nil, err
	}
	unfit := 0
	for record, err := range b.input.records(paths, reading) {
		complaints.about(record, err)
		if err != nil {
			continue
		}
		if grown == nil {
			grown = openings.NewBook(record.Rules)
		}
		if !grown.Suits(record.Rules) || record.Start != grown.Rules().Start() {
			unfit++
			continue
		}
		var line []movegen.Move
		for _, m := range record.Moves[:min(len(record.Moves), b.plies)] {
			line = append(line, m.Move)
		}
		b.growth.Lines = append(b.growth.Lines, line)
	}
	if unfit > 0 {
		warnf(complaints.to, "games left out for not beginning at the start of %s: %d", grown.Rules(), unfit)
	}
	if len(paths) > 0 && len(b.growth.Lines) == 0 {
		return nil, errors.New("there is no game to start the book from")
	}
	if grown != nil {
		return grown, nil
	}
	rules, err := b.flags.rules("english")
	if err != nil {
		return nil, err
	}
	return openings.NewBook(rules), nil
}

func (b *bookBuild) grow(options player.Options, book *openings.Book) error {
	ctx, stop := interruptible(b.cmd)
	defer stop()
	bar := progress.New(b.cmd.ErrOrStderr(), int64(b.growth.Positions), "book")
	defer bar.Close()
	build := books.Build{File: b.name, Growth: b.growth, Player: options, Nodes: uint64(b.nodes)}
	shown := 0
	build.Progress = func(positions int) {
		positions = min(positions, b.growth.Positions-1) // games can take it beyond the bar's end
		bar.Add(int64(positions - shown))
		shown = positions
	}
	book, err := build.Run(ctx, book)
	if err != nil {
		return err
	}
	bar.Clear()
	_, err = fmt.Fprintf(b.cmd.OutOrStdout(), "%s book, %d positions\n", book.Rules(), book.Len())
	return err
}
