package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ctxpan/index/text"
)

const (
	maxReplyBytes   = 32 << 20
	maxMessageBytes = 200
	maxAttempts     = 3
	firstPause      = 250 * time.Millisecond
)

// Endpoint is one path of an OpenAI-compatible API.
type Endpoint struct {
	Base string // a server's address, its API's base, or the endpoint itself
	Path string // below the base, such as /embeddings
	Key  string
}

// refusal is a reply whose status is not OK.
type refusal struct {
	status int
	reason string
	wait   time.Duration // that the server asks for before another try
}

func (r refusal) Error() string { return r.reason }

// Refused reports whether err is a reply with one of the statuses.
func Refused(err error, statuses ...int) bool {
	r, refused := errors.AsType[refusal](err)
	return refused && slices.Contains(statuses, r.status)
}

// Busy reports whether the same request might succeed later.
func Busy(err error) bool {
	return Refused(err, http.StatusTooManyRequests, http.StatusServiceUnavailable)
}

// Address is the same however the base was written.
func (e Endpoint) Address() string {
	address, err := url.Parse(e.Base)
	if err != nil {
		return e.Base
	}
	base := strings.TrimRight(address.Path, "/")
	if base == "" || base == "/embeddings" { // where llama.cpp answers in another shape
		base = "/v1"
	}
	address.Path = strings.TrimSuffix(base, e.Path) + e.Path
	return address.String()
}

// Post sends JSON and returns the reply. A busy server is tried again, no sooner than it asks, unless that is past the deadline.
func (e Endpoint) Post(ctx context.Context, body []byte) ([]byte, error) {
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, 4*pause {
		reply, err := e.post(ctx, body)
		if err != nil && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if attempt == maxAttempts || !Busy(err) {
			return reply, WithoutAddress(err)
		}
		busy, _ := errors.AsType[refusal](err)
		if deadline, isLimited := ctx.Deadline(); isLimited && busy.wait > time.Until(deadline) {
			return nil, fmt.Errorf("%w; it asks for a wait of %v", err, busy.wait.Round(time.Second))
		}
		select {
		case <-time.After(max(pause, busy.wait)):
		case <-ctx.Done():
		}
	}
}

func (e Endpoint) post(ctx context.Context, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.Address(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	e.Key = strings.TrimSpace(e.Key)
	if e.Key != "" {
		request.Header.Set("Authorization", "Bearer "+e.Key)
	}
	response, err := Client().Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err == nil && response.StatusCode != http.StatusOK {
		reason := strings.TrimSuffix(response.Status+": "+e.explain(response.StatusCode, reply), ": ")
		return nil, refusal{response.StatusCode, reason, retryAfter(response.Header.Get("Retry-After"))}
	}
	return reply, err
}

// retryAfter reads the header of that name, which holds seconds or a date.
func retryAfter(value string) time.Duration {
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	wait, _ := time.ParseDuration(value + "s") // anything else asks for no wait
	return wait
}

// explain gives the server's reason for a refusal, or the setting that is likely to blame.
func (e Endpoint) explain(status int, reply []byte) string {
	message := cmp.Or(gjson.GetBytes(reply, "error.message").Str, gjson.GetBytes(reply, "error").Str)
	switch {
	case status == http.StatusUnauthorized && e.Key == "":
		return "no key was sent, so set the variable that the settings name for it"
	case status == http.StatusNotFound && message == "":
		return "the address must be that of an OpenAI-compatible API, which usually ends in /v1"
	case e.Key != "":
		message = strings.ReplaceAll(message, e.Key, "[key]")
	}
	return text.Clip(message, maxMessageBytes)
}
