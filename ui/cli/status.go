package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ctxpan/engine"
	"ctxpan/engine/language"
	"ctxpan/index/text"
)

const shownPaths = 10

func (s *session) indexCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Build or refresh the index, which every search also does",
		Example: `  ctxpan index
  ctxpan -C ~/src/shop index --rebuild`,
		Args: noArguments,
	}
	rebuild := cmd.Flags().Bool("rebuild", false, "throw the index away first")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		e, err := s.openToIndex(cmd.Context())
		if err == nil && *rebuild {
			err = e.Rebuild(cmd.Context())
		}
		if err != nil {
			return err
		}
		status, err := e.Status(cmd.Context())
		if err == nil {
			say(fmt.Sprintf("%s indexed, %d skipped, in %.2f s", text.Plural(status.Files, "file"), len(status.Skipped), time.Since(s.started).Seconds()))
		}
		return err
	}
	return cmd
}

func (s *session) statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [PATH]",
		Short: "Describe the index and what it skipped, or explain one file",
		Example: `  ctxpan status
  ctxpan status auth/reset.go --json`,
		Args: oneArgumentAtMost,
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := s.openToIndex(cmd.Context())
		if err != nil {
			return err
		}
		if len(args) == 0 {
			status, err := e.Status(cmd.Context())
			if status.Language == language.General {
				say(language.Undetected)
			}
			return printStatus(status, err, *asJSON, projectTable)
		}
		path, err := e.Locate(args[0])
		if err != nil {
			return err
		}
		status, err := e.FileStatus(cmd.Context(), path)
		return printStatus(status, err, *asJSON, fileTable)
	}
	return cmd
}

// table is rows of a label and a value. A row without a value is left out.
type table [][2]string

func printStatus[S engine.Status | engine.FileStatus](status S, err error, asJSON bool, tabulate func(S) table) error {
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(status)
	}
	var out strings.Builder
	for _, row := range tabulate(status) {
		if row[1] != "" {
			_, _ = fmt.Fprintf(&out, "%-12s %s\n", row[0], text.VisibleLine(row[1]))
		}
	}
	_, err = os.Stdout.WriteString(out.String())
	return err
}

func printJSON[V engine.Status | engine.FileStatus | engine.History](value V) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err == nil {
		_, err = fmt.Println(text.VisibleJSON(string(encoded)))
	}
	return err
}

func projectTable(status engine.Status) table {
	version := "not a git repository"
	if status.Git {
		version = fmt.Sprintf("%s, %s read, %s uncommitted", cmp.Or(status.Branch, "detached head"),
			text.Plural(status.Commits, "commit"), text.Plural(status.Uncommitted, "file"))
	}
	languages := slices.SortedFunc(maps.Keys(status.Languages), func(a, b string) int {
		return cmp.Or(status.Languages[b]-status.Languages[a], cmp.Compare(a, b))
	})
	for i, name := range languages {
		languages[i] += " " + strconv.Itoa(status.Languages[name])
	}
	rows := table{
		{"root", status.Root},
		{"git", version},
		{"authors", strings.Join(status.Authors, ", ")},
		{"language", status.Explained()},
		{"searchable", fmt.Sprintf("%s, %s, %s between them", text.Plural(status.Files, "file"), megabytes(status.Bytes), text.Plural(status.Imports, "import"))},
		{"parsed", strings.Join(languages, ", ")},
		{"index", fmt.Sprintf("%s in %s (safe to delete)", megabytes(status.IndexBytes), status.IndexDir)},
		{"cache", fmt.Sprintf("%s for all projects; to clear it, delete %s", megabytes(status.CacheBytes), status.CacheDir)},
	}
	byReason := map[string][]string{}
	for _, skip := range status.Skipped {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip.Path)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		rows = append(append(rows, [2]string{"skipped", reason + ": " + text.Plural(len(byReason[reason]), "file")}), pathRows("", byReason[reason])...)
	}
	return rows
}

func fileTable(status engine.FileStatus) table {
	rows := table{{"path", status.Path}, {"skipped", status.Skipped}, {"kind", status.Kind}, {"encoding", status.Encoding}}
	if status.Skipped == "" {
		rows = append(rows, [2]string{"language", status.Language + ", " + text.Plural(status.Definitions, "definition")})
	}
	rows = append(rows, [2]string{"history", text.Plural(status.Commits, "commit")}, [2]string{"authors", strings.Join(status.Authors, ", ")})
	return slices.Concat(rows, pathRows("imports", status.Imports), pathRows("imported by", status.ImportedBy))
}

func pathRows(label string, paths []string) (rows table) {
	for _, path := range paths[:min(len(paths), shownPaths)] {
		rows = append(rows, [2]string{label, path})
		label = ""
	}
	if len(paths) > shownPaths {
		rows = append(rows, [2]string{"", fmt.Sprintf("and %d more; --json lists all", len(paths)-shownPaths)})
	}
	return rows
}

func megabytes(size int64) string { return fmt.Sprintf("%.1f MB", float64(size)/1e6) }
