package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ctxpan/engine/pack"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
)

// outputFlags shape a pack and say where it goes.
type outputFlags struct {
	budget, window string
	format         string
	tokenizer      string
	template       string
	bare, copy     bool
	file           string
	explain        bool
	split          splitting
	set            *pflag.FlagSet
}

func addOutputFlags(cmd *cobra.Command) *outputFlags {
	f := &outputFlags{set: cmd.Flags()}
	f.set.StringVar(&f.budget, "budget", "", "at most `N` tokens in all, such as 8192 or 8k (default 16k)")
	f.set.StringVar(&f.window, "window", "", "derive the budget from a context window of `N` tokens")
	f.set.StringVar(&f.format, "format", "", "write in format `NAME`: "+pack.InPack.Choices())
	f.set.StringVar(&f.tokenizer, "tokenizer", "", "count with `NAME`: o200k_base, cl100k_base, or an estimate for claude or gemini")
	f.set.BoolVar(&f.bare, "bare", false, "the context only, without SYSTEM and USER")
	f.set.StringVarP(&f.file, "output", "o", "", "write to `FILE` instead of stdout")
	f.set.BoolVar(&f.copy, "copy", false, "copy to the clipboard instead of printing")
	f.set.BoolVar(&f.explain, "explain", false, "show the cycles, and split each score into its signals")
	offer(cmd, "tokenizer", tokens.Default, "cl100k_base", "claude", "gemini")
	return f
}

// addPackFlags adds the output flags of a command whose output is a pack for a task.
func addPackFlags(cmd *cobra.Command) *outputFlags {
	f := addOutputFlags(cmd)
	f.set.StringVar(&f.template, "template", "", "write the pack with the Go template in `FILE`")
	offer(cmd, "format", pack.InPack.Formats()...)
	return f
}

// options applies the flags to the options that the settings give.
func (f *outputFlags) options(options pack.Options) (_ pack.Options, err error) {
	if f.set.Changed("bare") {
		options.Bare = f.bare
	}
	if f.set.Changed("template") {
		options.Template, err = readTemplate(f.template)
		if err != nil {
			return options, fmt.Errorf("--template: %w", err)
		}
	}
	if f.set.Changed("window") {
		options.Window, err = positiveAmount("--window", f.window)
		if err != nil {
			return options, err
		}
		options.Budget = 0
	}
	if f.set.Changed("budget") {
		options.Budget, err = positiveAmount("--budget", f.budget)
		if err != nil {
			return options, err
		}
	}
	if f.set.Changed("format") {
		options.Format = pack.Format(f.format)
	}
	if f.set.Changed("tokenizer") {
		options.Tokenizer = f.tokenizer
	}
	options.Format, err = pack.ParseFormat(string(options.Format))
	if err != nil {
		return options, err
	}
	return options, cmp.Or(options.Check(), f.readSplit(options))
}

func readTemplate(path string) (string, error) {
	data, err := text.ReadFile(path)
	if err != nil {
		return "", err
	}
	source, _, err := text.Decode(data)
	if err == nil && source == "" {
		err = errors.New("empty")
	}
	if err != nil {
		return "", fmt.Errorf("%s is not a template: %w", path, err)
	}
	return source, nil
}

func positiveAmount(flag, written string) (int, error) {
	amount, err := tokens.ParseAmount(written)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", flag, err)
	}
	if amount == 0 {
		return 0, fmt.Errorf("%s must be more than 0 tokens", flag)
	}
	return amount, nil
}
