package features

import (
	"testing"

	"github.com/errand-chat/errand/internal/testkit/browsertest"
)

func TestMain(m *testing.M) {
	defer browsertest.Shutdown()
	m.Run()
}
