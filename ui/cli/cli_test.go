package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"ctxpan/engine/pack"
	"ctxpan/ui/setup"
)

func TestCallsHook(t *testing.T) {
	for args, want := range map[string]bool{
		"hook": true, "--debug hook --nonsense": true, "-C shop hook": true, "--directory shop hook": true,
		"": false, "pack hook": false, "-C hook pack": false, "-- hook": false,
	} {
		if got := callsHook(strings.Fields(args)); got != want {
			t.Errorf("%q calls the hook: %t", args, got)
		}
	}
}

func TestFlagsOverrideTheSettings(t *testing.T) {
	settings := pack.Options{Budget: 900, Format: pack.Markdown, Bare: true}
	for _, c := range []struct {
		args    string
		want    pack.Options
		failure string
	}{
		{args: "", want: settings},
		{args: "--budget 8k --format XML --bare=false", want: pack.Options{Budget: 8000, Format: pack.XML}},
		{args: "--window 100k", want: pack.Options{Window: 100_000, Format: pack.Markdown, Bare: true}},
		{args: "--window 100k --budget 2k --tokenizer claude", want: pack.Options{Budget: 2000, Window: 100_000, Format: pack.Markdown, Tokenizer: "claude", Bare: true}},
		{args: "--budget 0", failure: "--budget must be more than 0"},
		{args: "--window lots", failure: "--window: "},
		{args: "--format pdf", failure: "unknown format"},
		{args: "--tokenizer mine", failure: "unknown tokenizer"},
		{args: "--template no-such-file", failure: "--template: "},
	} {
		cmd := &cobra.Command{}
		flags := addPackFlags(cmd)
		if err := cmd.ParseFlags(strings.Fields(c.args)); err != nil {
			t.Fatal(err)
		}
		got, err := flags.options(settings)
		if c.failure == "" && (err != nil || got != c.want) || c.failure != "" && (err == nil || !strings.Contains(err.Error(), c.failure)) {
			t.Errorf("%q gave %+v, %v", c.args, got, err)
		}
	}
}

func TestCommandLineShowsWhereEachArgumentEnds(t *testing.T) {
	if got, want := commandLine([]string{"go", "test", "-run", "A B", ""}), "go test -run 'A B' ''"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOutcomeOfSetup(t *testing.T) {
	changed, same := setup.Change{What: "it", New: "x"}, setup.Change{What: "it"}
	for _, c := range []struct {
		change         setup.Change
		remove, dryRun bool
		want           string
	}{
		{changed, false, false, "added it"},
		{changed, true, false, "removed it"},
		{changed, false, true, "would add it"},
		{changed, true, true, "would remove it"},
		{same, false, true, "it is already there"},
		{same, true, false, "it is not there"},
		{setup.Change{Skipped: "it is yours"}, true, false, "left alone, since it is yours"},
	} {
		if got := outcome(c.change, c.remove, c.dryRun); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestALongListOfPathsIsCut(t *testing.T) {
	for count, wantLast := range map[int]string{1: "a.go", shownPaths: "a.go", shownPaths + 2: "and 2 more; --json lists all"} {
		rows := pathRows("imports", strings.Fields(strings.Repeat("a.go ", count)))
		last := rows[len(rows)-1]
		if len(rows) != min(count, shownPaths+1) || rows[0][0] != "imports" || last[1] != wantLast || count > 1 && last[0] != "" {
			t.Errorf("%d paths gave %q", count, rows)
		}
	}
}
