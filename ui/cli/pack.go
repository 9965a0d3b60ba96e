package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

func (s *session) packCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack TASK|-",
		Short: "Print the pack for a task",
		Example: `  ctxpan pack "password reset emails never arrive" --budget 8k
  gh issue view 42 | ctxpan pack - --pin auth/reset.go:10-58 --exclude 'legacy/**' -o pack.xml
  rg -l ResetToken | ctxpan pack "expire tokens sooner" --pin - --copy
  ctxpan pack "now log each failure" --baseline chat --copy
  ctxpan pack --selection last`,
	}
	search, output := s.addSearchFlags(cmd), addPackFlags(cmd)
	output.addSplitFlag()
	var reader prime.Reader
	cmd.Flags().StringVar(&reader.Baseline, "baseline", "", "leave out what the reader called `NAME` has, and give its changes as diffs")
	cmd.Flags().BoolVar(&reader.Fresh, "fresh", false, "start that reader's conversation again, with a pack that stands alone")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if reader.Baseline == "" && (reader.Fresh || cmd.Flags().Changed("baseline")) {
			return errors.New("name the reader, as in --baseline chat")
		}
		e, request, err := s.prepare(cmd, search, args)
		if err != nil {
			return err
		}
		options, err := output.options(search.saved.Options(e.PackOptions()))
		if err != nil {
			return err
		}
		request.Excludes = append(request.Excludes, output.ownFile(e.Root)...)
		request.Reader = reader
		result, err := e.Pack(cmd.Context(), request, options)
		if err != nil {
			return err
		}
		s.traceResult(result)
		return output.send(cmd.Context(), result, options.Format)
	}
	return cmd
}

// send delivers a packed result, and tells the user of it.
func (f *outputFlags) send(ctx context.Context, result *retrieve.Result, format pack.Format) error {
	if f.explain && format != pack.JSON {
		_, _ = fmt.Fprint(os.Stderr, explanation(result, 0))
	}
	if result.IsEmpty() {
		return nothingRelevant(result)
	}
	if len(result.Pack.Files) == 0 && len(result.Pack.Notes) == 0 && result.Pack.FollowUp == nil {
		say("no code fits the budget")
	}
	sent, err := f.deliverParts(ctx, result.Output(format, f.explain))
	if err != nil {
		return err
	}
	if result.Record != nil && sent.arrived(ctx) {
		if err := result.Delivered(ctx); err != nil {
			return err
		}
	}
	summarise(result, sent.destination)
	return nothingRelevant(result)
}

// prepare opens the project, and reads the request from a command's arguments.
func (s *session) prepare(cmd *cobra.Command, search *searchFlags, args []string) (*engine.Engine, retrieve.Request, error) {
	e, err := s.openToIndex(cmd.Context())
	if err != nil {
		return nil, retrieve.Request{}, err
	}
	chosen, err := search.read(cmd.Context(), e, args)
	if err == nil && len(search.saved.Pins) > 0 {
		var notes []string
		chosen, notes, err = chosen.Follow(cmd.Context(), e)
		for _, note := range notes {
			say(note)
		}
	}
	if err == nil && len(args) == 0 && !chosen.AsksAnything() {
		err = fmt.Errorf(`give a task, such as: ctxpan %s "fix the login timeout", or - to read it from stdin`, cmd.Name())
	}
	return e, chosen.Request(), err
}

func (s *session) traceResult(result *retrieve.Result) {
	for _, notice := range result.Notices {
		warn(notice)
	}
	for _, passage := range result.Knowledge {
		s.trace(redacted(passage.Location) + " from " + passage.Weighting())
	}
	s.trace(fmt.Sprintf("intent %s, %s, stopped: %s, from the query cache: %t",
		result.Intent.Name, text.Plural(len(result.Cycles), "cycle"), result.Stop, result.Cached))
}

// nothingRelevant says so and gives exit code 1, if that is the case.
func nothingRelevant(result *retrieve.Result) error {
	switch {
	case result.Found():
		return nil
	case result.Fallback:
		say("nothing relevant found; as a fallback, these are the files with uncommitted changes")
	default:
		say("nothing relevant found; try other words, or --pin a file")
	}
	return exitCode(exitNothing)
}

// summarise prints a pack's warnings, and then one line on what it holds and where it went.
func summarise(result *retrieve.Result, destination string) {
	p := result.Pack
	for _, caution := range cautions(p) {
		say(caution)
	}
	parts := []string{string(result.Intent.Name), text.Plural(len(p.Files), "file"), text.Number(p.Tokens) + " / " + text.Number(p.Budget) + " tokens"}
	if p.Estimate {
		parts[2] += " (an estimate, with a safety margin)"
	}
	if p.FollowUp != nil {
		parts = append(parts, "follow-up, saved "+text.Plural(p.FollowUp.Saved, "token"))
	}
	if len(p.Redacted) > 0 {
		parts = append(parts, text.Plural(len(p.Redacted), "secret")+" redacted")
	}
	if needs := result.NeedsSummary(); needs != "" {
		parts = append(parts, needs)
	}
	if result.Task != "" { // pins alone have nothing to match
		parts = append(parts, "grade "+string(result.Grade))
	}
	if destination != "" {
		parts = append(parts, destination)
	}
	say(strings.Join(parts, " · "))
}

// cautions lists what was cut from a pack, and what in it addresses a model.
func cautions(p *pack.Pack) []string {
	lines := slices.Clone(p.Notes)
	for _, finding := range p.Flagged {
		lines = append(lines, fmt.Sprintf("%s:%d reads as an instruction to a model", finding.Path, finding.Line))
	}
	return lines
}
