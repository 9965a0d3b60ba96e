package llm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/index/text"
)

// How long the children of a command that has ended may hold its output open.
const pipeGrace = 50 * time.Millisecond

// run gives a command the prompt on its standard input.
// It runs in a folder of its own, so that an agent loads no settings, hooks or servers of the project.
func (c Client) run(ctx context.Context, prompt string) (reply string, err error) {
	var stdout, stderr start
	command := exec.CommandContext(ctx, cache.ExpandHome(c.Command[0]), c.Command[1:]...)
	if command.Dir, err = cache.Folder("replies", "commands"); err != nil {
		return "", err
	}
	command.Env = append(os.Environ(), "CTXPAN_DISABLE_HOOK=1", config.DisableLLMVariable+"=1", "PWD="+command.Dir)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = strings.NewReader(prompt), &stdout, &stderr, pipeGrace
	endWithChildren(command)
	if err := command.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		if said, _, _ := strings.Cut(strings.TrimSpace(string(stderr)+"\n"+string(stdout)), "\n"); said != "" {
			return "", fmt.Errorf("%w: %s", err, said)
		}
		return "", err
	}
	reply, _, err = text.Decode(stdout)
	return reply, err
}

// start keeps the beginning of what is written to it.
type start []byte

func (s *start) Write(data []byte) (int, error) {
	*s = append(*s, data[:min(len(data), maxReplyBytes-len(*s))]...)
	return len(data), nil
}
