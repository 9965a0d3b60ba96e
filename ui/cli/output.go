package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"ctxpan/engine/agent"
	"ctxpan/engine/output"
)

func (s *session) outputCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "output [ID|last]",
		Short: "Print part of a stored output, or list this project's outputs",
		Example: `  ctxpan output 3fa9c1d2 --lines 120-180
  ctxpan output last --grep 'FAIL|panic' --context 3`,
		Args:              oneArgumentAtMost,
		ValidArgsFunction: cobra.FixedCompletions([]string{"last"}, cobra.ShellCompDirectiveNoFileComp),
	}
	var selection output.Selection
	flags := cmd.Flags()
	flags.StringVar(&selection.Lines, "lines", "", "only lines `FROM-TO`")
	flags.StringVar(&selection.Pattern, "grep", "", "only lines that match `PATTERN`, numbered; without a capital letter it ignores case")
	flags.IntVar(&selection.Context, "context", 0, "add `N` lines around each match")
	flags.IntVar(&selection.Head, "head", 0, "only the first `N` lines or matches")
	flags.IntVar(&selection.Tail, "tail", 0, "only the last `N` lines or matches")
	numbered := flags.BoolP("number", "n", false, "number the lines")
	path := flags.Bool("path", false, "print where the file is, which holds the bytes as they came, secrets included")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return listOutputs(e.Outputs())
		}
		stored, err := e.Outputs().Open(args[0])
		if err != nil {
			return err
		}
		if *path {
			_, err = fmt.Println(stored.Path())
			return err
		}
		out := bufio.NewWriter(os.Stdout)
		write := agent.OutputLines(*numbered || selection.Pattern != "")
		found := false
		err = stored.Read(cmd.Context(), selection, func(line output.Line) bool {
			_, err := out.WriteString(write(line))
			found = true
			return err == nil
		})
		err = errors.Join(err, out.Flush())
		if err == nil && !found && selection.Pattern != "" {
			say("no line matches " + strconv.Quote(selection.Pattern))
			return exitCode(exitNothing)
		}
		return err
	}
	return cmd
}

func listOutputs(store output.Store) error {
	outputs, err := store.List()
	if err == nil && len(outputs) == 0 {
		say("this project has no stored output; make one with: ctxpan run -- CMD")
		return exitCode(exitNothing)
	}
	for _, stored := range outputs {
		_, err = fmt.Println(stored.Time.Format(time.DateTime), agent.About(stored))
	}
	return err
}
