package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

func (s *session) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search TASK|-",
		Short: "List the files for a task, with relevance and reason",
		Example: `  ctxpan search "where are sessions stored" -n 5
  ctxpan search ResetToken --json`,
	}
	search := s.addSearchFlags(cmd)
	limit := cmd.Flags().IntP("limit", "n", 10, "list the top `N` files")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	explain := cmd.Flags().Bool("explain", false, "show the cycles, and split each score into its signals")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *limit < 1 {
			return errors.New("-n must be 1 or more")
		}
		e, request, err := s.prepare(cmd, search, args)
		if err != nil {
			return err
		}
		result, err := e.Search(cmd.Context(), request)
		if err != nil {
			return err
		}
		s.traceResult(result)
		var output string
		switch {
		case result.IsEmpty() && !*explain:
		case *asJSON:
			output = result.Report(retrieve.ReportOptions{Limit: *limit, Budget: e.Settings.Budget, Explain: *explain}).JSON()
		case *explain:
			output = explanation(result, *limit)
		default:
			output = fileList(result.Listing(*limit))
		}
		if _, err := os.Stdout.WriteString(output); err != nil {
			return err
		}
		return nothingRelevant(result)
	}
	return cmd
}

func fileList(files []retrieve.File) string {
	width := 0
	for _, file := range files {
		width = max(width, min(len(file.Path), 60))
	}
	var list strings.Builder
	for _, file := range files {
		list.WriteString(text.VisibleLine(fmt.Sprintf("%.2f  %-*s  %s", file.Relevance, width, file.Path, strings.Join(file.Reasons, "; "))) + "\n")
	}
	return list.String()
}
