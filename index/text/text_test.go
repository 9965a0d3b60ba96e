package text

import (
	"encoding/json"
	"testing"
)

func TestNotebooksOfEveryShape(t *testing.T) {
	for saved, want := range map[string]string{
		`{"cells": [{"cell_type": "code", "source": "a = 1"}]}`:                    "# %%\na = 1\n\n",
		`{"worksheets": [{"cells": [{"cell_type": "code", "input": ["a = 1"]}]}]}`: "# %%\na = 1\n\n",
		"": "",
	} {
		if got, _, err := OfFile("a.ipynb", []byte(saved)); got != want || err != nil {
			t.Errorf("%s gave %q, %v", saved, got, err)
		}
	}
	if got, _, err := OfFile("a.ipynb", []byte("{\"cells\": [\n<<<<<<< HEAD\n")); err == nil {
		t.Errorf("a notebook with a conflict gave %q", got)
	}
}

func TestVisible(t *testing.T) {
	for raw, want := range map[string]string{
		"":                       "",
		"a ~\tb\n":               "a ~\tb\n",
		"é日本\uFFFD":              "é日本\uFFFD",
		"\x1b[2Jé\r\x00z":        "␛[2Jé␍␀z",
		"a\x7f\u009b\u202e":      "a⟨U+007F⟩⟨U+009B⟩⟨U+202E⟩",
		"a\x9b\xe6\x97 and more": "a\uFFFD\uFFFD\uFFFD and more",
	} {
		if got := Visible(raw); got != want {
			t.Errorf("%q gave %q, want %q", raw, got, want)
		}
	}
}

func TestVisibleJSON(t *testing.T) {
	encoded, err := json.Marshal("é\x1b\x7f\u009b\u202e\n")
	if got := VisibleJSON(string(encoded)); got != `"é\u001b\u007f\u009b\u202e\n"` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
