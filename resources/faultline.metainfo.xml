<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.faultline.Faultline</id>
  <name>Faultline</name>
  <summary>See how distributed systems fail</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Drag a pause, a clock skew or a retry count, and watch duplicates, fan-out and stale writes appear. Faultline
      has nine labs, a course to take alone, a stage for lectures, and figures for course notes.
    </p>
  </description>
  <launchable type="desktop-id">faultline.desktop</launchable>
  <provides><binary>faultline</binary></provides>
  <content_rating type="oars-1.1"/>
</component>
