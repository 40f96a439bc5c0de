#include "app/studio.h"

#include "terminal/terminal.h"

namespace murmur {
namespace {

RunContext contextFor(MessageLog& messages, bool areErrors, const AppOptions& options) {
    return {[&messages, areErrors](const std::string& text) { messages.say(text, areErrors); },
            abandonIfInterrupted, options.threads};
}

}  // namespace

Studio::Studio(const Source& source, const AppOptions& options)
    : messages(options.notify),
      shaders(options.shaders),
      backends(
          {.purpose = BackendNeeds::Purpose::Window, .shares = options.connect != nullptr}, shaders,
          /*openContext=*/[] {}, contextFor(messages, /*areErrors=*/true, options)),
      session(source, backends.make(options.backend), contextFor(messages, /*areErrors=*/false, options)),
      viewport(session.simulation(), shaders),
      trailHistory(session.simulation()),
      showRunner(session, options.show),
      editor(session, messages, showRunner),
      stepper(editor, viewport, showRunner, backends, options.backend),
      documents(editor, viewport, showRunner, shaders) {
    if (options.connect) options.connect(session);
}

void Studio::advance(double seconds) {
    if (device::isLost() && device::recover()) {
        shaders.invalidate();
        stepper.recover();
    }
    device::requireContext();
    editor.attempt([&] { showRunner.advance(seconds); });
    documents.advance();
    stepper.advance(seconds);
    editor.attempt([&] { viewport.aim(session.blend()); });
}

}  // namespace murmur
