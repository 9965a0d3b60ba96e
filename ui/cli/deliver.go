package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ctxpan/engine"
	"ctxpan/index/listing"
	"ctxpan/ui/clipboard"
)

// deliver sends output where the flags say, and returns how to tell the user where that was.
func (f *outputFlags) deliver(output string) (destination string, err error) {
	var destinations []string
	switch {
	case f.file == "-" || f.file == "" && !f.copy:
		if _, err := os.Stdout.WriteString(output); err != nil {
			return "", err
		}
	case f.file != "":
		if err := os.WriteFile(f.file, []byte(output), 0o666); err != nil {
			return "", fmt.Errorf("cannot write the pack: %w", err)
		}
		destinations = append(destinations, "written to "+f.file)
	}
	if f.copy {
		receipt, err := clipboard.Copy(context.Background(), output)
		switch {
		case err != nil && f.file == "":
			return "", fmt.Errorf("%w: write a file with -o FILE instead", err)
		case err != nil:
			return "", fmt.Errorf("%w; the output was still written", err)
		}
		destinations = append(destinations, receipt.String())
	}
	return strings.Join(destinations, " · "), nil
}

// ownFile returns a glob for the output file, if that is in the project, or else the next pack would be about this one.
// The index knows most packs by their opening, but not a brief, the text of a template, or whatever the file holds now.
func (f *outputFlags) ownFile(root string) (globs []string) {
	absolute, err := filepath.Abs(f.file)
	dir, dirErr := filepath.EvalSymlinks(filepath.Dir(absolute))
	if f.file == "" || f.file == "-" || errors.Join(err, dirErr) != nil {
		return nil
	}
	if name, inside := listing.Within(root, filepath.Join(dir, filepath.Base(absolute))); inside {
		return []string{engine.Exactly(name)}
	}
	return nil
}
