package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	tea "github.com/charmbracelet/bubbletea"

	"ctxpan/cache"
	"ctxpan/engine/pack"
	"ctxpan/ui/clipboard"
	"ctxpan/ui/dialog"
	"ctxpan/ui/job"
	"ctxpan/ui/keys"
)

// Destination is where a pack or a prime goes: a file or, if it is zero, the clipboard.
type Destination struct {
	Name string // as the user typed it
	Path string // absolute
}

// Receipt says how a delivery went.
type Receipt struct {
	Words       string // such as "copied with xclip"
	IsConfirmed bool   // false if the route never says whether the text arrived
}

// Send delivers output. It may take seconds, so it belongs in a command.
func (d Destination) Send(ctx context.Context, output string) (Receipt, error) {
	if d.Path == "" {
		receipt, err := clipboard.Copy(ctx, output)
		return Receipt{receipt.String(), receipt.Confirmed}, err
	}
	if err := os.WriteFile(d.Path, []byte(output), 0o666); err != nil {
		return Receipt{}, fmt.Errorf("cannot write the pack: %w", err)
	}
	return Receipt{"written to " + d.Name, true}, nil
}

// FileRequest asks the user for a file to write to.
type FileRequest struct {
	What   string // "pack" or "prime"
	Stem   string // of the suggested name
	Format pack.Format
	Own    string // a name to suggest instead, which is replaced without asking
	Write  func(Destination) tea.Cmd
}

// AskFile asks for a file's name, and before it overwrites.
func (s *Shell) AskFile(request FileRequest) tea.Cmd {
	return s.askFile("Write the "+request.What, "A relative path starts from "+s.Engine.Dir+".", request)
}

// Failed reports a delivery's error. If no clipboard could be reached, it offers a file.
func (s *Shell) Failed(err error, instead FileRequest) tea.Cmd {
	if errors.Is(err, clipboard.ErrNoRoute) {
		return s.askFile("Write a file instead", err.Error()+".", instead)
	}
	return s.Warn(err.Error())
}

func (s *Shell) askFile(title, advice string, request FileRequest) tea.Cmd {
	return s.Open(dialog.Prompt(title, advice, cmp.Or(request.Own, request.Stem+request.Format.Extension()), func(name string) tea.Cmd {
		file := Destination{Name: name, Path: cache.ExpandHome(name)}
		if !filepath.IsAbs(file.Path) {
			file.Path = filepath.Join(s.Engine.Dir, file.Path)
		}
		if name == request.Own {
			return request.Write(file)
		}
		return s.CheckOverwrite(file, func() tea.Cmd { return request.Write(file) })
	}))
}

// CheckOverwrite runs write if the file does not exist, or once the user agrees to replace it.
func (s *Shell) CheckOverwrite(file Destination, write func() tea.Cmd) tea.Cmd {
	return s.Later(func() job.Reply {
		info, err := os.Stat(file.Path)
		if err != nil || !info.Mode().IsRegular() {
			return write
		}
		return func() tea.Cmd {
			return s.Open(dialog.Confirm("Overwrite "+file.Name+"?", "That file exists already.", "Overwrite it", write))
		}
	})
}

// IfArrived runs then if the reader has the text. It asks the user about an unconfirmed copy.
func (s *Shell) IfArrived(receipt Receipt, then func() tea.Cmd) tea.Cmd {
	if receipt.IsConfirmed {
		return then()
	}
	const advice = "The terminal does not confirm a copy. Paste it to find out: what the model has is not sent again."
	unsure := dialog.Choice{Label: "No, or I do not know", Run: keys.With(s.Warn, "the baseline has not moved · w writes a file")}
	question := dialog.Menu("Did the copy arrive?", []dialog.Choice{unsure, {Label: "Yes, the model has it", Run: then}}, 0)
	question.Advice = advice
	return s.Open(question)
}
