<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-headroom-lesson">
    <comment>Headroom lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.headroom.Headroom"/>
    <glob pattern="*.lesson"/>
  </mime-type>
  <mime-type type="text/x-moodle-gift">
    <comment>GIFT questions</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.gift"/>
  </mime-type>
</mime-info>
