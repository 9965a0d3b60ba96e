package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"ctxpan/engine/output"
)

// Outputs returns the store of long outputs.
func (e *Engine) Outputs() output.Store {
	limits := e.Settings.Agents
	return output.Store{
		Root: e.Root, Allowed: e.Settings.AllowSecrets,
		MaxAge: time.Duration(limits.OutputDays) * 24 * time.Hour, MaxBytes: int64(limits.OutputMegabytes) * 1e6,
	}
}

// TaskFromOutput adds the failure in a stored output to a task, which may be empty.
func (e *Engine) TaskFromOutput(ctx context.Context, task, id string) (string, error) {
	stored, err := e.Outputs().Open(id)
	if err != nil {
		return "", err
	}
	digest, err := stored.Digest(ctx)
	if err == nil && digest.Task() == "" {
		err = fmt.Errorf("output %s is empty", stored.ID)
	}
	return strings.TrimSpace(task + "\n" + digest.Task()), err
}
