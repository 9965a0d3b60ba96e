package ui

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"ctxpan/engine/config"
	"ctxpan/index/text"
	"ctxpan/themes"
)

// theme returns the named theme. If that fails it returns the automatic one, and why.
func (t *terminal) theme(name string) (*themes.Theme, error) {
	if os.Getenv("NO_COLOR") != "" { // bold and reverse are not colours, and still help
		return themes.Bind(termenv.ANSI, themes.Palette{}), nil
	}
	profile := min(termenv.NewOutput(t.out, termenv.WithTTY(true)).ColorProfile(), termenv.ANSI)
	palette, isBuiltIn := themes.Named(name)
	if isBuiltIn {
		return themes.Bind(profile, palette), nil
	}
	palette, _ = themes.Named("dark")
	if t.isLight() {
		palette, _ = themes.Named("light")
	}
	var err error
	if name != "auto" {
		palette, err = readTheme(name, palette)
	}
	return themes.Bind(profile, palette), err
}

func readTheme(name string, base themes.Palette) (themes.Palette, error) {
	dir, err := config.UserDir()
	if err != nil {
		return base, err
	}
	path := filepath.Join(dir, "themes", name+".json")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return base, fmt.Errorf("no theme %q: use auto, %s, or create %s", name, strings.Join(themes.Names(), ", "), path)
	}
	var content string
	if err == nil {
		content, _, err = text.Decode(data)
	}
	if err == nil {
		base, err = themes.Parse(content, base)
	}
	if err != nil {
		return base, fmt.Errorf("%s: %w", path, err)
	}
	return base, nil
}

var (
	backgroundAnswer = text.Pattern(`\x1b\]11;(rgba?:[0-9a-fA-F/]+)`)
	attributesAnswer = text.Pattern(`\x1b\[\?[0-9;]*c`)
)

// isLight asks for the background colour. termenv would wait five seconds for it, and never asks inside tmux.
func (t *terminal) isLight() bool {
	answer := t.ask(ansi.RequestBackgroundColor)
	t.typedAhead = strings.ReplaceAll(strings.Trim(ansi.Strip(answer), "\r\n"), "\r", "\n")
	if match := backgroundAnswer().FindStringSubmatch(answer); match != nil {
		if colour := ansi.XParseColor(match[1]); colour != nil {
			r, g, b, _ := colour.RGBA()
			return 299*r+587*g+114*b > 1000*0x7fff
		}
	}
	colours := os.Getenv("COLORFGBG")
	return strings.HasSuffix(colours, ";15") || strings.HasSuffix(colours, ";7")
}
