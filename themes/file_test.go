package themes

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/muesli/termenv"
)

func TestParse(t *testing.T) {
	dark, _ := Named("dark")
	want, _ := Named("nord")
	want.AddedLine, want.Text = "#00FF00", ""
	if got, err := Parse(`{"version": 1, "base": "nord", "added_line": "#00FF00", "text": "", /* the terminal's */}`, dark); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := Parse(`{"version": 1.0, "base": " Nord", "added_line": "#00FF00 ", "text": ""}`, dark); err != nil || got != want {
		t.Errorf("as people type it: got %+v, %v", got, err)
	}
	for content, want := range map[string]string{
		"\n": "the file is empty", "accent = 1": "not JSON: line 1",
		`{"keyword": "red"}`: `"keyword" must be a colour`, `{"keyword": "#12345"}`: "must be a colour", `{"pin": 5}`: "must be a colour",
		`{"accnet": "#000000"}`: `unknown colour "accnet"`, `{"base": "x"}`: "must be one of", `{"version": 2}`: "version 2", `[]`: "not a JSON object",
	} {
		if got, err := Parse(content, dark); err == nil || !strings.Contains(err.Error(), want) || got != dark {
			t.Errorf("%s gave %v, want %s", content, err, want)
		}
	}
}

func TestEveryColourCanBeSetAndEveryPaletteIsValid(t *testing.T) {
	for _, name := range Names() {
		p, _ := Named(name)
		if len(p.fields()) != reflect.TypeFor[Palette]().NumField() {
			t.Fatal("a colour has no key in a theme file")
		}
		for key, colour := range p.fields() {
			if !isColour(*colour) || *colour == "" && key != "text" && name != "none" {
				t.Errorf("%s has %q for %s", name, *colour, key)
			}
		}
		if theme := Bind(termenv.ANSI, p); theme.Cursor.Render("x") == "x" || theme.Match.Render("x") == "x" {
			t.Errorf("in 16 colours, %s hides the cursor or the matches", name)
		}
	}
}

func TestAReleasedThemeOpens(t *testing.T) {
	content, err := os.ReadFile("../testdata/released/themes-1/mine.json")
	if err != nil {
		t.Fatal(err)
	}
	nord, _ := Named("nord")
	want := Palette{
		Muted: "#010101", Border: "#020202", Accent: "#030303", Good: "#040404", Warning: "#050505", Bad: "#060606", Pin: "#070707",
		Cursor: "#080808", Match: "#090909", AddedLine: "#101010", RemovedLine: "#111111", AddedWord: "#121212", RemovedWord: "#131313",
		Keyword: "#141414", String: "#151515", Number: "#161616", Function: "#171717", Type: nord.Type,
	}
	if got, err := Parse(string(content), Palette{}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}
