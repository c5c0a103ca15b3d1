<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.headroom.Headroom</id>
  <name>Headroom</name>
  <summary>Study and teach for NVIDIA's NCP-GENL exam</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Answer a question, see why each option is right or wrong, try each one on a live GPU memory chart, and measure it
      with real CUDA or CPU kernels. Headroom works offline.
    </p>
    <ul>
      <li>Spaced review, mock exams and a readiness estimate</li>
      <li>A projector mode, lessons and handouts</li>
      <li>Your own questions, from spreadsheets, Moodle or Anki</li>
    </ul>
    <p>Its questions are model-written and model-reviewed. It is not affiliated with NVIDIA.</p>
  </description>
  <launchable type="desktop-id">app.headroom.Headroom.desktop</launchable>
  <provides>
    <binary>headroom</binary>
    <binary>headroom-cli</binary>
    <mediatype>application/x-headroom-lesson</mediatype>
    <mediatype>text/x-moodle-gift</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
