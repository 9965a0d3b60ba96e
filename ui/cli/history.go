package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/engine/agent"
	"ctxpan/index/text"
)

func (s *session) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "history QUERY",
		Short:             "Search this project's past conversations with Claude Code and Codex",
		Example:           `  ctxpan history "why we dropped the retry queue" -n 3`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	limit := cmd.Flags().IntP("limit", "n", 5, "show the best `N` turns")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		query := strings.Join(args, " ")
		if strings.TrimSpace(query) == "" {
			return errors.New(`give a query, such as: ctxpan history "retry queue"`)
		}
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		history, err := e.History(cmd.Context(), query, *limit)
		s.trace("searched " + text.Plural(history.Transcripts, "transcript"))
		switch {
		case err != nil:
			return err
		case *asJSON:
			err = printJSON(history)
		case len(history.Turns) > 0:
			_, err = os.Stdout.WriteString(agent.History(history.Turns))
		}
		if err != nil || len(history.Turns) > 0 {
			return err
		}
		if history.Transcripts == 0 {
			say("no conversation of Claude Code or Codex began in this project")
		} else {
			say("nothing found in this project's " + text.Plural(history.Transcripts, "transcript"))
		}
		return exitCode(exitNothing)
	}
	return cmd
}
