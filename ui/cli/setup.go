package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"ctxpan/engine/client"
	"ctxpan/index/text"
	"ctxpan/ui/setup"
)

func (s *session) setupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup " + strings.Join(setup.Clients, "|"),
		Short: "Register the MCP server with a coding agent, and with Claude Code also the hook and /prime",
		Example: `  ctxpan setup claude --dry-run
  ctxpan setup cursor --user
  ctxpan setup claude --remove`,
		ValidArgs: setup.Clients,
	}
	var request setup.Request
	cmd.Flags().BoolVar(&request.User, "user", false, "for all your projects, instead of this one")
	cmd.Flags().BoolVar(&request.Remove, "remove", false, "take it out again")
	dryRun := cmd.Flags().Bool("dry-run", false, "print the changes as a diff, and make none")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("name one client: claude, cursor, codex or gemini")
		}
		if s.remote != "" {
			return errors.New("setup needs a checkout of your own: the clone of --repo is in the cache")
		}
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		request.Client, request.Root = strings.ToLower(args[0]), e.Root
		request.Variables = client.ServerVariables(e.Settings.Remote.LLM.KeyVariable, e.Settings.Model.KeyEnv)
		request.Program, err = setup.Program()
		if err != nil {
			return err
		}
		changes, err := setup.Plan(request)
		for i := 0; i < len(changes) && err == nil; i++ {
			if *dryRun {
				err = printChange(changes[i])
			} else {
				err = changes[i].Apply()
			}
			if err == nil {
				say(changes[i].Name + ": " + outcome(changes[i], request.Remove, *dryRun))
			}
		}
		if step := request.NextStep(); err == nil && step != "" {
			say(step)
		}
		return err
	}
	return cmd
}

// printChange shows no neighbouring lines: these files hold other servers' keys.
func printChange(change setup.Change) error {
	before, after := strings.ReplaceAll(change.Old, "\r\n", "\n"), strings.ReplaceAll(change.New, "\r\n", "\n")
	diff, err := udiff.ToUnified(change.Name, change.Name, before, udiff.Lines(before, after), 0)
	if err == nil {
		_, err = fmt.Print(text.Visible(redacted(diff)))
	}
	return err
}

func outcome(change setup.Change, remove, dryRun bool) string {
	switch {
	case change.Skipped != "":
		return "left alone, since " + change.Skipped
	case change.New == change.Old && remove:
		return change.What + " is not there"
	case change.New == change.Old:
		return change.What + " is already there"
	case dryRun && remove:
		return "would remove " + change.What
	case dryRun:
		return "would add " + change.What
	case remove:
		return "removed " + change.What
	}
	return "added " + change.What
}
