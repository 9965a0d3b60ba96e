package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/engine"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/tokens"
	"ctxpan/index/text"
	"ctxpan/ui"
	"ctxpan/ui/primetab"
	"ctxpan/ui/shell"
)

func (s *session) primeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prime",
		Short: "Print the project's overview or, after that, only what has changed",
		Example: `  ctxpan prime --copy
  ctxpan prime --since main --budget 8k
  ctxpan prime --full --budget 0 -o project.xml`,
		Args: noArguments,
	}
	var request prime.Request
	flags, output := cmd.Flags(), addOutputFlags(cmd)
	flags.BoolVar(&request.Full, "full", false, "give the project's overview again")
	flags.BoolVar(&request.Reset, "reset", false, "clear the baseline, and start again with the overview")
	flags.StringVar(&request.Since, "since", "", "compare with the merge base of `REF`, and leave the baseline alone")
	flags.StringVar(&request.Baseline, "baseline", "", "use the baseline of the reader called `NAME`")
	flags.BoolVar(&request.Hunks, "hunks", false, "give only the hunks of changed files, even where they would fit whole")
	flags.IntVar(&request.MaxChars, "max-chars", 0, "at most `N` characters as well")
	flags.StringArrayVar(&request.Excludes, "exclude", nil, "say nothing of files that match `GLOB` (repeatable)")
	output.addSplitFlag()
	review := flags.Bool("review", false, "look at the changes in the app first")
	flags.Lookup("budget").Usage = "at most `N` tokens in all, such as 8192 or 8k; 0 for no limit (default 16k)"
	flags.Lookup("format").Usage = "write in format `NAME`: " + pack.InPrime.Choices()
	flags.Lookup("bare").Usage = "the context only, without SYSTEM"
	flags.Lookup("explain").Usage = "list each file with how much of it is shown"
	offer(cmd, "format", pack.InPrime.Formats()...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, name := range []string{"since", "baseline"} {
			if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
				return fmt.Errorf("--%s must not be empty", name)
			}
		}
		e, err := s.openToIndex(cmd.Context())
		if err != nil {
			return err
		}
		options, err := primeOptions(output, e)
		if err != nil {
			return err
		}
		if flags.Changed("format") && !pack.InPrime.Offers(options.Format) { // as a setting it is meant for packs, and a prime is XML
			return fmt.Errorf("a prime has no %s form: use --format %s", options.Format, pack.InPrime)
		}
		for i, glob := range request.Excludes {
			request.Excludes[i] = e.Anchor(glob)
		}
		request.Excludes = append(request.Excludes, output.ownFile(e.Root)...)
		if *review && flags.Changed("split") {
			return errors.New("--review sends the prime in one piece, so it cannot go with --split")
		}
		if *review {
			return s.review(cmd, e, primetab.Options{Request: request, Pack: options, File: output.file})
		}
		return s.prime(cmd, e, request, options, output)
	}
	return cmd
}

// primeOptions reads the output flags, of which a prime's budget may be 0.
func primeOptions(output *outputFlags, e *engine.Engine) (pack.Options, error) {
	if amount, err := tokens.ParseAmount(output.budget); err != nil || amount > 0 {
		return output.options(e.PackOptions())
	}
	output.set.Lookup("budget").Changed = false
	options, err := output.options(e.PackOptions())
	options.Budget = 0
	return options, err
}

func (s *session) review(cmd *cobra.Command, e *engine.Engine, options primetab.Options) error {
	if options.File == "-" {
		return errors.New("--review copies or writes a file, so it cannot go with -o -")
	}
	if err := options.Request.Check(); err != nil {
		return err
	}
	if options.File != "" { // the tab would read it from the folder of -C
		options.File, _ = filepath.Abs(options.File)
	}
	_, err := s.runApp(cmd.Context(), e, ui.Options{Tab: shell.PrimeTab, Pack: e.PackOptions(), Prime: options})
	return err
}

func (s *session) prime(cmd *cobra.Command, e *engine.Engine, request prime.Request, options pack.Options, output *outputFlags) error {
	p, err := e.Prime(cmd.Context(), request, options)
	if err != nil {
		return err
	}
	s.trace(fmt.Sprintf("language %s, %d files to tell of, %d unchanged", p.Language.Explained(), len(p.Files), p.Unchanged))
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	sent, err := output.deliverParts(cmd.Context(), p.Output(options.Format))
	if err != nil {
		return err
	}
	if request.Since == "" && sent.arrived(cmd.Context()) {
		if err := p.Delivered(cmd.Context()); err != nil {
			return err
		}
	}
	s.trace("delivered")
	for _, remark := range primeRemarks(p, request, output.explain) {
		say(remark)
	}
	say(strings.TrimSuffix(p.Summary()+" · "+sent.destination, " · "))
	return nil
}

// primeRemarks returns what the user must know beside the summary.
func primeRemarks(p *prime.Result, request prime.Request, explain bool) []string {
	remarks := cautions(p.Pack)
	if p.IsFull && p.Language.Language == language.General {
		remarks = append(remarks, language.Undetected)
	}
	for _, file := range p.Files {
		if explain {
			remarks = append(remarks, fmt.Sprintf("%-7s %7s  %s", file.Extent, text.Number(file.Tokens), file.Path))
		}
	}
	if pending := p.Pack.Dropped; len(pending) > 0 {
		names := strings.Join(pending[:min(len(pending), 3)], ", ")
		if len(pending) > 3 {
			names += fmt.Sprintf(" and %d more", len(pending)-3)
		}
		advice := "still pending, for a later prime or a larger --budget"
		if request.Since != "" {
			advice = "raise --budget"
		}
		remarks = append(remarks, "no room for "+names+": "+advice)
	}
	return remarks
}
