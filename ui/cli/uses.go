package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/engine"
)

func (s *session) usesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uses NAME",
		Short: "List every definition and use of a name",
		Long: `List every definition and use of a name, as path:line: lines.

A use is certain (resolved to the definition), possible (the same name, and nothing rules it out)
or a mention (in a string, a comment, a document or a data file).

NAME may also be a URL's path, a key of settings or messages, an environment variable, an option,
a table, a column, an RPC or a GraphQL field. Then both sides are listed, in every language.`,
		Example: `  ctxpan uses ResetToken
  ctxpan uses Sender.Send --in 'web/**'
  ctxpan uses mail/sender.go:Send --json
  ctxpan uses 'POST /api/send'
  ctxpan uses -- --tcp-fastopen`,
		Args:              oneArgumentAtMost,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	within := cmd.Flags().StringArray("in", nil, "list only the uses in files that match `GLOB` (repeatable)")
	excludes := cmd.Flags().StringArray("exclude", nil, "leave out files that match `GLOB` (repeatable)")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	allSpellings := cmd.Flags().Bool("spellings", false, "also list the name's other spellings, such as tcp_fastopen for TcpFastopen")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown") {
			return fmt.Errorf(`%w; to look for an option, put "--" before it`, err)
		}
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("give a name: see ctxpan uses --help")
		}
		e, err := s.openToIndex(cmd.Context())
		if err != nil {
			return err
		}
		request := engine.UsesRequest{Name: args[0], AllSpellings: *allSpellings}
		for _, glob := range *within {
			request.Within = append(request.Within, e.Anchor(glob))
		}
		for _, glob := range *excludes {
			request.Excludes = append(request.Excludes, e.Anchor(glob))
		}
		list, err := e.Uses(cmd.Context(), request)
		if err != nil {
			return err
		}
		s.trace("listed the uses")
		output := list.String
		if *asJSON {
			output = list.JSON
		}
		if _, err := os.Stdout.WriteString(output()); err != nil {
			return err
		}
		if list.IsEmpty() {
			warn(args[0] + " is not in any file that was searched")
			return exitCode(exitNothing)
		}
		say(list.Summary())
		return nil
	}
	return cmd
}
