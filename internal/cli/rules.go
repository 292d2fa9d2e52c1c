package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"crownhead/movegen"
)

var axisHelp = map[string]string{
	"size":      "rows of the board",
	"first":     "the side that moves first",
	"capture":   "when a side must capture",
	"backward":  "whether men capture backward",
	"flying":    "whether kings move any distance",
	"promotion": "a man that reaches the far row in mid-jump",
	"draws":     "the move counts that draw",
}

// ruleFlags is --variant and a flag for each single rule.
type ruleFlags struct{ cmd *cobra.Command }

func addRuleFlags(cmd *cobra.Command) ruleFlags {
	addChoice(cmd, "variant", "", "the rule set", movegen.Variants())
	for _, axis := range movegen.Axes() {
		addChoice(cmd, axis.Name, "", axisHelp[axis.Name], axis.Values)
	}
	return ruleFlags{cmd}
}

// addChoice adds a flag whose values the help lists and the shell completes.
func addChoice(cmd *cobra.Command, name, preset, help string, values []string) *string {
	value := cmd.Flags().String(name, preset, help+": "+strings.Join(values, ", "))
	// This fails only for an unknown flag or a second registration.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	return value
}

// value returns what the user chose for a rule flag, or "" for nothing or auto.
func (f ruleFlags) value(name string) string {
	flag := f.cmd.Flags().Lookup(name)
	if !flag.Changed || name != "variant" && strings.EqualFold(flag.Value.String(), "auto") {
		return ""
	}
	return flag.Value.String()
}

// given reports whether the user chose a variant or any rule.
func (f ruleFlags) given() bool {
	for _, axis := range movegen.Axes() {
		if f.value(axis.Name) != "" {
			return true
		}
	}
	return f.value("variant") != ""
}

// rules returns the rules chosen, starting from the fallback variant if none was named.
func (f ruleFlags) rules(fallback string) (*movegen.Rules, error) {
	text := f.value("variant")
	if text == "" {
		text = fallback
	}
	for _, axis := range movegen.Axes() {
		if value := f.value(axis.Name); value != "" {
			text += "," + axis.Name + "=" + value
		}
	}
	rules, err := movegen.Parse(text)
	if err != nil {
		return nil, usageError{err}
	}
	return rules, nil
}

// position returns the rules chosen and the position of a FEN, or the start for
// "". Where no variant is named, a square above 32 means international.
func (f ruleFlags) position(fen string) (*movegen.Rules, movegen.Position, error) {
	rules, p, err := f.positionIn("english", fen)
	if errors.Is(err, movegen.ErrOffBoard) {
		return f.positionIn("international", fen)
	}
	return rules, p, err
}

func (f ruleFlags) positionIn(fallback, fen string) (*movegen.Rules, movegen.Position, error) {
	rules, err := f.rules(fallback)
	if err != nil {
		return nil, movegen.Position{}, err
	}
	if fen == "" {
		return rules, rules.Start(), nil
	}
	p, err := rules.ParseFEN(fen)
	return rules, p, err
}
