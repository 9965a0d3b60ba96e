package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/cache"
	"ctxpan/engine"
	"ctxpan/engine/selection"
	"ctxpan/index/terms"
	"ctxpan/themes"
	"ctxpan/ui"
	"ctxpan/ui/primetab"
	"ctxpan/ui/termprobe"
)

// By now bubbletea, which package ui imports, has run its own init.
func init() { termprobe.Restore() }

func (s *session) appCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ctxpan [TASK|-]",
		Short: "Find the code that a task needs, and pack it to fit a token budget",
		Long: "Find the code that a task needs, and pack it to fit a token budget.\n\n" +
			"With no command it opens the app. If stdout is redirected, or with -o or --copy, quitting hands over the pack.",
		Example: `  ctxpan
  ctxpan "password reset emails never arrive" | llm
  gh issue view 42 | ctxpan
  rg -l ResetToken | ctxpan --pin -`,
		Args: refuseNearCommand,
	}
	search, output := s.addSearchFlags(cmd), addPackFlags(cmd)
	theme := cmd.Flags().String("theme", "", "use theme `NAME`: auto, "+strings.Join(themes.Names(), ", ")+", or your own")
	noMouse := cmd.Flags().Bool("no-mouse", false, "leave the mouse to the terminal")
	baseline := cmd.Flags().String("baseline", "", "go on with the conversation called `NAME`, as pack and prime do")
	offer(cmd, "theme", append(themes.Names(), "auto")...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := s.openToIndex(cmd.Context())
		if err != nil {
			return err
		}
		e.Settings.App.Theme, e.Settings.App.Mouse = cmp.Or(*theme, e.Settings.App.Theme), e.Settings.App.Mouse && !*noMouse
		options, err := appOptions(cmd.Context(), e, search, output, args)
		if err != nil {
			return err
		}
		options.Baseline = *baseline
		if err := cache.CheckBaselineName(options.Baseline); err != nil {
			return err
		}
		outcome, err := s.runApp(cmd.Context(), e, options)
		switch {
		case err != nil || !options.WantsPack:
			return err
		case outcome.Failure != nil:
			return outcome.Failure
		case outcome.Result == nil:
			say("there was no task, so there is no pack")
			return exitCode(exitNothing)
		}
		return output.send(cmd.Context(), outcome.Result, outcome.Format)
	}
	return cmd
}

// appOptions reads the command line, and refuses what could not work before the app takes the screen.
func appOptions(ctx context.Context, e *engine.Engine, search *searchFlags, output *outputFlags, args []string) (options ui.Options, err error) {
	options = ui.Options{Pack: e.PackOptions(), Explain: output.explain, WantsPack: output.file != "" || output.copy || !ui.IsTerminal(os.Stdout)}
	if len(args) == 0 && isTaskPiped() && !slices.Contains(search.pins, "-") {
		args = []string{"-"}
	}
	options.Selection, err = search.read(ctx, e, args)
	if err != nil {
		return options, err
	}
	if search.name != selection.Last {
		options.Name = search.name
	}
	if output.file != "-" {
		options.File = output.file
	}
	for _, glob := range output.ownFile(e.Root) {
		options.Selection.Exclude(glob)
	}
	packing, err := output.options(options.Selection.Options(options.Pack))
	if err != nil {
		return options, err
	}
	options.Selection.SetOptions(packing)
	options.Pack.Template, options.Prime = packing.Template, primetab.Options{Pack: packing}
	request := options.Selection.Request()
	request.Task = cmp.Or(strings.TrimSpace(request.Task), "yet to be typed")
	return options, request.Check()
}

// isTaskPiped reports whether someone at a terminal has piped text in, as in "gh issue view 42 | ctxpan".
func isTaskPiped() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0 && ui.IsTerminal(os.Stderr)
}

func (s *session) runApp(ctx context.Context, e *engine.Engine, options ui.Options) (ui.Outcome, error) {
	s.trace("starting the app")
	outcome, err := ui.Run(ctx, e, options)
	if outcome.LastMessage != "" {
		warn(outcome.LastMessage)
	}
	if err == nil && outcome.IsCancelled {
		err = exitCode(exitCancelled)
	}
	return outcome, err
}

// refuseNearCommand takes a word that is nearly a command for a slip, if it is alone or before a quoted task, and no "--" precedes it.
// cobra's own suggestions allow two slips, and would take "lock" for "hook".
func refuseNearCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 || len(args) > 1 && !strings.Contains(args[1], " ") || cmd.ArgsLenAtDash() == 0 || len(args[0]) < 3 {
		return nil
	}
	word := strings.ToLower(args[0])
	for _, command := range cmd.Commands() {
		if name := command.Name(); !command.Hidden && terms.OneEditApart(word, name) {
			return fmt.Errorf("unknown command %q: did you mean %q? For a task, write: ctxpan -- %s", args[0], name, args[0])
		}
	}
	return nil
}
