package london

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gaborscope/engine/sys/parallel"
)

// failingAtFirst refuses so many requests, and then sends the file.
func failingAtFirst(times int64, refuse http.HandlerFunc) http.HandlerFunc {
	var seen atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		if seen.Add(1) <= times {
			refuse(w, r)
			return
		}
		_, _ = w.Write(contentOf(troublePath))
	}
}

func answering(status int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
	}
}

func TestPassingTroubleIsRetried(t *testing.T) {
	for name, refuse := range map[string]http.HandlerFunc{
		"limited":   answering(http.StatusTooManyRequests, ""),
		"busy":      answering(http.StatusServiceUnavailable, ""),
		"cut short": func(w http.ResponseWriter, _ *http.Request) { sendHalf(w) },
	} {
		t.Run(name, func(t *testing.T) {
			newMirror(t, failingAtFirst(mostTries-1, refuse)).mustFinish(t, t.TempDir(), parallel.Silent)
		})
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	start := time.Now()
	limited := answering(http.StatusTooManyRequests, "1")
	newMirror(t, failingAtFirst(1, limited)).mustFinish(t, t.TempDir(), parallel.Silent)
	if waited := time.Since(start); waited < time.Second {
		t.Errorf("it asked again after %v", waited)
	}
	inAMinute := time.Now().Add(time.Minute).UTC().Format(http.TimeFormat)
	if wait := retryAfter(http.Header{"Retry-After": {inAMinute}}); wait == nil || wait.Duration < 30*time.Second {
		t.Errorf("a date was read as %v", wait)
	}
}

func TestHopelessRequestsAreNotRepeated(t *testing.T) {
	for status, refuse := range map[string]http.HandlerFunc{
		"404": http.NotFound,
		"429": answering(http.StatusTooManyRequests, "86400"),
	} {
		m := newMirror(t, refuse)
		err := m.download(t.Context(), t.TempDir(), parallel.Silent)
		if err == nil || !strings.Contains(err.Error(), status) || m.requests.Load() > fileCount {
			t.Errorf("%s: %d requests, then %v", status, m.requests.Load(), err)
		}
	}
}

func TestCertificateAndProxyAreNamed(t *testing.T) {
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	refusing := httptest.NewServer(answering(http.StatusProxyAuthRequired, ""))
	defer refusing.Close()
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()

	for proxy, want := range map[string]error{"": errCertificate, refusing.URL: errProxy, gone.URL: errProxy} {
		m := newMirror(t, nil)
		m.baseURL = untrusted.URL
		if proxy != "" {
			m.transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy) }
		}
		err := m.download(t.Context(), t.TempDir(), parallel.Silent)
		if !errors.Is(err, want) {
			t.Errorf("through %q: %v", proxy, err)
		}
	}
}
