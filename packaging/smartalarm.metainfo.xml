<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.smartalarm.SmartAlarm</id>
  <name>Smart Alarm</name>
  <summary>An alarm clock that stops only when you win a small game</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>Smart Alarm wakes the computer, rings, and stops only when you prove that you are awake by winning a small game.</p>
    <p>It follows rotas and days off, checks that it will be heard, and can have your phone go off as a backup.</p>
  </description>
  <launchable type="desktop-id">smartalarm.desktop</launchable>
  <provides>
    <binary>alarm</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
