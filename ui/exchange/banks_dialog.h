#pragma once

#include "app/own_banks/bank_store.h"
#include "app/study/learner.h"
#include "ui/widgets/dialog.h"

namespace ui {

class Banner;
class PageSlot;

/// The user's banks: what is wrong with them, their backups, and deleting them.
class BanksDialog : public Dialog {
    Q_OBJECT

public:
    BanksDialog(app::Learner& learner, QWidget* parent);

private:
    void refresh();
    QWidget* makeBank(const app::BankSummary& bank);
    void offerBackups(const app::BankSummary& bank, QPushButton* button);

    app::Learner* m_learner;
    Banner* m_banner;
    PageSlot* m_page;
};

} // namespace ui
